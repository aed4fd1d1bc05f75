//! Tiled maps as documents.

use std::path::{Path, PathBuf};

use warband_model::{Placement, SquadPlan};
use warband_tiled::{Import, Options};

use crate::files::free_name;
use crate::{Document, Error, Fields, List, Result, point_value, units_value};

/// A Tiled map as a scenario that is yet to be saved, and notes on what was assumed or left out.
/// It will be saved beside the map, as a `.toml` whose name is not taken.
pub fn open_tiled(path: &Path, options: &Options) -> Result<(Document, Vec<String>)> {
    import(path, options, free_name(path))
}

/// The same, for a document that goes by the name `saved_as`.
pub(super) fn import(
    path: &Path,
    options: &Options,
    saved_as: PathBuf,
) -> Result<(Document, Vec<String>)> {
    let Import { scenario, notes, .. } = warband_tiled::import(path, options)?;
    let mut document = Document::new(path, scenario.map.clone());
    let squads = scenario.squads.iter().map(fields);
    document.add_all(List::Squads, squads).map_err(|error| Error::in_file(path, error))?;
    Ok((document.started_as(saved_as, scenario.files()), notes))
}

fn fields(squad: &SquadPlan) -> Fields {
    let mut fields = vec![
        ("name", squad.name.as_str().into()),
        ("team", i64::from(squad.team.number()).into()),
        ("units", units_value(&squad.units)),
    ];
    if let Placement::At(point) = squad.placement {
        fields.push(("at", point_value(point)));
    }
    fields
}
