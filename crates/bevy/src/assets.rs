//! Scenarios as assets.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use bevy_app::{App, PreUpdate};
use bevy_asset::io::Reader;
use bevy_asset::{
    Asset, AssetApp, AssetEvent, AssetLoader, AssetPath, AssetServer, Assets, Handle, LoadContext,
};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use warband::{Game, Loader, Scenario};

use crate::events::refuse;
use crate::{Engine, Fault};

/// A scenario or a bare `.map`, with the terrain, kinds and tree files that it names.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct ScenarioAsset(pub Scenario);

/// Insert this, and the scenario is started once it has loaded, and again whenever it is reloaded.
#[derive(Resource, Clone, Debug)]
pub struct PlayScenario(pub Handle<ScenarioAsset>);

#[derive(TypePath)]
struct ScenarioLoader;

pub(crate) fn plug_in(app: &mut App) {
    if app.world().contains_resource::<AssetServer>() {
        app.init_asset::<ScenarioAsset>().register_asset_loader(ScenarioLoader);
        app.add_systems(PreUpdate, play.run_if(resource_exists::<PlayScenario>));
    }
}

impl AssetLoader for ScenarioLoader {
    type Asset = ScenarioAsset;
    type Settings = ();
    type Error = BevyError;

    /// Which files a scenario names shows only as it is read, so it is read again with each.
    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ScenarioAsset> {
        let (own, mut bytes) = (context.path().clone(), Vec::new());
        reader.read_to_end(&mut bytes).await?;
        let mut files = BTreeMap::from([(own.path().to_owned(), bytes)]);
        loop {
            let missing = match read(own.path(), &files) {
                (scenario, None) => return Ok(ScenarioAsset(scenario?)),
                (_, Some(missing)) => missing,
            };
            let path = AssetPath::from(missing.clone()).with_source(own.source().clone_owned());
            files.insert(missing, context.read_asset_bytes(path).await?);
        }
    }
}

/// Also returns the file that it lacked, if any.
fn read(
    path: &Path,
    files: &BTreeMap<PathBuf, Vec<u8>>,
) -> (Result<Scenario, warband::FileError>, Option<PathBuf>) {
    let missing = RefCell::new(None);
    let find = |path: &Path| {
        files.get(path).cloned().ok_or_else(|| {
            missing.replace(Some(path.to_owned()));
            ErrorKind::NotFound.into()
        })
    };
    let scenario = Loader::new().files(find).load(path);
    (scenario, missing.take())
}

fn play(
    wanted: Res<PlayScenario>,
    scenarios: Res<Assets<ScenarioAsset>>,
    mut changes: MessageReader<AssetEvent<ScenarioAsset>>,
    mut engine: ResMut<Engine>,
    mut is_due: Local<bool>,
) {
    let reloads = changes.read().filter(|change| change.is_modified(&wanted.0)).count();
    *is_due |= wanted.is_changed() || reloads > 0;
    let Some(ScenarioAsset(scenario)) = scenarios.get(&wanted.0).filter(|_| *is_due) else {
        return;
    };
    *is_due = false;
    match Game::new(scenario).map_err(|error| Fault::Scenario(error.to_string())) {
        Ok(game) => engine.start(game),
        Err(fault) => engine.later(|world| refuse(world, None, fault)),
    }
}
