//! From files to a scenario: finding them, and reading their parts in the right order.

use std::io;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use warband_grid::TileMap;
use warband_model::Rules;

use crate::node::{Node, Result, Table, with_root};
use crate::read::{self, MindReader, RulesReader};
use crate::scenario::Origin;
use crate::terrain::read_rows;
use crate::{FORMAT, Scenario, Source, moving_ai, read_file};

const KINDS_FILE_KEYS: [&str; 5] = ["format", "terrains", "classes", "kinds", "meta"];
const SCENARIO_KEYS: [&str; 19] = [
    "name",
    "description",
    "ticks",
    "seed",
    "player",
    "include",
    "map",
    "settings",
    "relations",
    "squads",
    "orders",
    "edits",
    "spawners",
    "endings",
    "hero",
    "day",
    "places",
    "minds",
    "random_spawners",
];

/// The classes `ground` and `air`, and the kinds that every scenario may use without defining them.
pub fn built_in_rules() -> Rules {
    static RULES: LazyLock<Rules> = LazyLock::new(|| {
        let mut reader = RulesReader::new(Rules::default());
        Source::decode("built-in kinds", include_bytes!("../kinds.toml"))
            .and_then(|source| read_kinds_file(&source, &mut reader))
            .expect("the built-in kinds are valid");
        reader.rules
    });
    RULES.clone()
}

type ReadFile<'a> = dyn Fn(&Path) -> io::Result<Vec<u8>> + 'a;

/// Reads scenarios with options: a game's own orders, and files that are not on a disk.
///
/// ```
/// use warband_scenario::{Loader, ScriptedOrder};
///
/// let text = r#"
/// map.rows = "...."
/// squads = [{ name = "peons", team = 1, units = { grunt = 1 }, at = [0.5, 0.5] }]
/// orders = [{ squad = "peons", order = "gather", loads = 3 }]
/// "#;
/// let scenario = Loader::new().custom_orders(["gather"]).parse(text, "mine.toml", ".")?;
/// let expected = ScriptedOrder::Custom { name: "gather".into(), arguments: "loads = 3\n".into() };
/// assert_eq!(scenario.orders[0].order, expected);
/// # Ok::<(), warband_scenario::FileError>(())
/// ```
pub struct Loader<'a> {
    custom_orders: Vec<String>,
    read_file: Box<ReadFile<'a>>,
    map: Option<&'a TileMap>,
    crowded_areas: bool,
}

impl Default for Loader<'_> {
    fn default() -> Self {
        Self {
            custom_orders: Vec::new(),
            read_file: Box::new(read_file),
            map: None,
            crowded_areas: false,
        }
    }
}

impl<'a> Loader<'a> {
    /// A loader that knows the built-in orders and reads from the disk.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets orders with these names through, as [`Custom`](crate::ScriptedOrder::Custom).
    #[must_use]
    pub fn custom_orders(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.custom_orders.extend(names.into_iter().map(Into::into));
        self
    }

    /// Takes every file from `read` instead of the disk.
    #[must_use]
    pub fn files(self, read: impl Fn(&Path) -> io::Result<Vec<u8>> + 'a) -> Self {
        Self { read_file: Box::new(read), ..self }
    }

    /// Puts the scenario on this terrain, whatever its `[map]` says.
    #[must_use]
    pub fn on_map(self, map: &'a TileMap) -> Self {
        Self { map: Some(map), ..self }
    }

    /// Accepts a squad whose `area` has too few open tiles, so that an editor can open and mend it.
    #[must_use]
    pub fn allow_crowded_areas(self) -> Self {
        Self { crowded_areas: true, ..self }
    }

    /// Reads a scenario file, or a bare Moving AI `.map`.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Scenario> {
        let path = path.as_ref();
        let source = Source::read_with(path, &self.read_file)?;
        self.read(source, path.parent().unwrap_or(Path::new("")))
    }

    /// Reads text that errors call `name`. The files it names are looked for in `folder`.
    pub fn parse(&self, text: &str, name: &str, folder: impl AsRef<Path>) -> Result<Scenario> {
        self.read(Source::decode(name, text.as_bytes())?, folder.as_ref())
    }

    /// Reads a kinds file, and returns the built-in rules with what it adds.
    pub fn load_rules(&self, path: impl AsRef<Path>) -> Result<Rules> {
        let mut reader = RulesReader::new(built_in_rules());
        read_kinds_file(&Source::read_with(path.as_ref(), &self.read_file)?, &mut reader)?;
        Ok(reader.rules)
    }

    fn read(&self, source: Source, folder: &Path) -> Result<Scenario> {
        let path = Path::new(source.name());
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let named_as_map = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("map"));
        if named_as_map || moving_ai::is_map(source.text()) {
            let map = moving_ai::read_map(&source, &Rules::default())?;
            return Ok(Scenario { name, ..Scenario::new(map) });
        }
        let source = Arc::new(source.with_plain_paths());
        let (scenario, offsets) = with_root(&source, |root| {
            check_format(root)?;
            root.allow(&[&KINDS_FILE_KEYS[..], &SCENARIO_KEYS].concat())?;
            let rules = self.read_rules(root, folder)?;
            let map = self.map.cloned().map_or_else(|| self.read_map(root, folder, &rules), Ok)?;
            let mut scenario = Scenario { name, rules, ..Scenario::new(map) };
            let offsets =
                read::contents(root, &self.custom_orders, self.crowded_areas, &mut scenario)?;
            let open = |file: Node| self.named_file(file, folder);
            scenario.minds =
                MindReader { source: &source, open: &open }.read(root, &scenario.rules)?;
            Ok((scenario, offsets))
        })?;
        Ok(Scenario { origin: Some(Arc::new(Origin { source, offsets })), ..scenario })
    }

    fn read_rules(&self, root: Table, folder: &Path) -> Result<Rules> {
        const MOST_INCLUDES: usize = 256;
        let mut reader = RulesReader::new(built_in_rules());
        let files = root.get("include").map(Node::one_or_more).unwrap_or_default();
        if let Some(extra) = files.get(MOST_INCLUDES) {
            return Err(
                extra.error(format!("too many included files: the limit is {MOST_INCLUDES}"))
            );
        }
        for file in files {
            read_kinds_file(&self.named_file(file, folder)?, &mut reader)?;
        }
        reader.read(root)?;
        Ok(reader.rules)
    }

    fn read_map(&self, root: Table, folder: &Path, rules: &Rules) -> Result<TileMap> {
        let keys = ["file", "rows"];
        let node = root.require("map")?.table()?.allow(&keys)?.one_of(&keys)?;
        if node.key == "file" {
            return moving_ai::read_map(&self.named_file(node, folder)?, rules);
        }
        read_rows(node.text()?, None, rules, |offset, cause| node.error_within(offset, cause))
    }

    fn named_file(&self, name: Node, folder: &Path) -> Result<Source> {
        let path = folder.join(name.text()?.trim().replace('\\', "/"));
        let bytes = (self.read_file)(&path)
            .map_err(|error| name.error(format!("`{}` cannot be read: {error}", path.display())))?;
        Source::decode(path.display(), &bytes)
    }
}

fn read_kinds_file(source: &Source, reader: &mut RulesReader) -> Result<()> {
    with_root(source, |root| {
        check_format(root)?;
        reader.read(root.allow(&KINDS_FILE_KEYS)?)
    })
}

/// Comes before all other checks, since a newer format explains whatever else looks wrong.
fn check_format(root: Table) -> Result<()> {
    let Some(node) = root.get("format") else { return Ok(()) };
    match node.whole(1..=u32::MAX)? {
        ..=FORMAT => Ok(()),
        newer => Err(node.error(format!(
            "format {newer} needs a newer Warband; this one reads up to format {FORMAT}"
        ))),
    }
}
