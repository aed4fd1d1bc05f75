//! From files to a scenario: finding them, and reading their parts in the right order.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use warband_grid::TileMap;
use warband_model::Rules;

use crate::foreign::{check_syntax, foreign_format};
use crate::node::{BACKSLASH_ADVICE, Node, Result, with_root};
use crate::read::{KindsFile, MindReader, RulesReader, ScenarioFile, check_format};
use crate::scenario::Origin;
use crate::terrain::{read_levels, read_rows};
use crate::{Scenario, Source, moving_ai, read_file};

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
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut scenario = Source::read_with(path, &self.read_file)
            .and_then(|source| self.read(source, folder))
            .map_err(|error| foreign_format(path).filter(|_| path.exists()).unwrap_or(error))?;
        scenario.files.insert(0, path.into());
        Ok(scenario)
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
        check_syntax(&source)?;
        let path = Path::new(source.name());
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let named_as_map = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("map"));
        if named_as_map || moving_ai::is_map(source.text()) {
            let map = moving_ai::read_map(&source, &Rules::default())?;
            return Ok(Scenario { name, ..Scenario::new(map) });
        }
        let source = Arc::new(source);
        let folder =
            Folder { path: folder, read_file: &self.read_file, opened: RefCell::default() };
        let (scenario, offsets) = with_root(&source, |root| {
            check_format(root)?;
            let file: ScenarioFile = root.read()?;
            let rules = read_rules(root, &file, &folder)?;
            let map =
                self.map.cloned().map_or_else(|| read_map(root, &file, &folder, &rules), Ok)?;
            let mut scenario = Scenario { name, rules, ..Scenario::new(map) };
            let offsets =
                file.fill(root, &self.custom_orders, self.crowded_areas, &mut scenario)?;
            let minds = MindReader { source: &source, open: &|name| folder.open(name) };
            scenario.minds = minds.read(root.at("minds"), &file.minds, &scenario.rules)?;
            Ok((scenario, offsets))
        })?;
        let origin = Some(Arc::new(Origin { source, offsets }));
        Ok(Scenario { origin, files: folder.opened.into_inner(), ..scenario })
    }
}

/// Opens the files that a scenario names, and remembers them.
struct Folder<'a> {
    path: &'a Path,
    read_file: &'a ReadFile<'a>,
    opened: RefCell<Vec<PathBuf>>,
}

impl Folder<'_> {
    fn open(&self, name: Node) -> Result<Source> {
        // TOML finds a form feed in "maps\ford.map", and a tab in "maps\tower.map".
        let written = name.written().replace(r"\\", "");
        let is_escape = |rest: &str| rest.starts_with(['b', 'e', 'f', 'n', 'r', 't', 'x']);
        if written.starts_with('"') && written.split('\\').skip(1).any(is_escape) {
            return Err(name.error(BACKSLASH_ADVICE));
        }
        let path = self.path.join(name.read::<&str>()?.trim().replace('\\', "/"));
        let bytes = (self.read_file)(&path)
            .map_err(|error| name.error(format!("`{}` cannot be read: {error}", path.display())))?;
        self.opened.borrow_mut().push(path.clone());
        Source::decode(path.display(), &bytes)
    }
}

fn read_rules(root: Node, file: &ScenarioFile, folder: &Folder) -> Result<Rules> {
    const MOST_INCLUDES: usize = 256;
    let mut reader = RulesReader::new(built_in_rules());
    let includes = file.include.iter().flat_map(|names| root.at("include").with_each(names.all()));
    for (index, (name, _)) in includes.enumerate() {
        if index == MOST_INCLUDES {
            return Err(name.error(format!("too many included files: the limit is {index}")));
        }
        read_kinds_file(&folder.open(name)?, &mut reader)?;
    }
    reader.read(root, &file.terrains, &file.classes, &file.kinds)?;
    Ok(reader.rules)
}

fn read_map(root: Node, file: &ScenarioFile, folder: &Folder, rules: &Rules) -> Result<TileMap> {
    let (map, node) = (root.require("map", file.map.as_ref())?, root.at("map"));
    let place = node.one_of(&["file", "rows"])?;
    let mut tiles = match (&map.file, map.rows) {
        (None, Some(rows)) => {
            read_rows(rows, None, rules, |at, cause| place.error_within(at, cause))
        }
        _ => moving_ai::read_map(&folder.open(place)?, rules),
    }?;
    if let Some(levels) = map.levels {
        read_levels(levels, &mut tiles, |at, cause| node.at("levels").error_within(at, cause))?;
    }
    Ok(tiles)
}

fn read_kinds_file(source: &Source, reader: &mut RulesReader) -> Result<()> {
    with_root(source, |root| {
        check_format(root)?;
        let KindsFile { terrains, classes, kinds, .. } = root.read()?;
        reader.read(root, &terrains, &classes, &kinds)
    })
}
