//! Changing a file's plans so that they still decode, and sealing them as the engine would.

use std::collections::BTreeMap;

use rmpv::Value;
use serde::Serialize;
use serde::de::DeserializeOwned;
use warband_combat::Tactics;
use warband_movement::Movement;
use warband_save::Container;
use warband_units::facts;
use xxhash_rust::xxh3::xxh3_64;

use crate::tamper;

/// The file with a seal that is true for whatever it holds.
pub fn sealed(file: Container) -> Container {
    let state = file.sections().filter(|(name, _)| !["seal", "log"].contains(name));
    let seal = state.flat_map(|(_, bytes)| xxh3_64(bytes).to_le_bytes()).collect();
    file.with("seal", seal)
}

/// The way down to a value, by its places among [`tamper::parts`].
type Path = Vec<usize>;

/// A file, with its plans laid open.
pub struct Forger {
    pub file: Container,
    plans: Value,
    /// The values of each field. Choosing a field first gives a lone counter the chance of a table.
    fields: Vec<Vec<Path>>,
}

impl Forger {
    pub fn new(bytes: &[u8]) -> Self {
        let file = Container::from_bytes(bytes).unwrap();
        let mut plans = Value::Map(vec![
            ("tactics".into(), opened::<Tactics>(&file, "tactics")),
            ("movement".into(), opened::<Movement>(&file, "movement")),
        ]);
        let mut fields = BTreeMap::new();
        list_fields(&mut plans, "", &[], &mut fields);
        Self { file, plans, fields: fields.into_values().skip(1).collect() }
    }

    /// The file with that many values spoilt, unless one no longer fits its type. `roll(n)` chooses
    /// a number below `n`.
    pub fn forge(&self, count: usize, roll: &mut impl FnMut(usize) -> usize) -> Option<Container> {
        let mut plans = self.plans.clone();
        for _ in 0..count {
            let paths = &self.fields[roll(self.fields.len())];
            let sibling = at(&mut plans, &paths[roll(paths.len())])?.clone();
            let value = at(&mut plans, &paths[roll(paths.len())])?;
            match (roll(4), &mut *value) {
                (0, old) if *old != sibling => *value = sibling,
                (1, Value::Integer(whole)) => {
                    *value = whole.as_i64()?.wrapping_add([-1, 1, 16][roll(3)]).into()
                }
                (1, Value::F32(real)) => *real *= [-1.0, 0.01, 1.3, 100.0][roll(4)],
                _ => tamper::spoil(value, roll),
            }
        }
        let file = self.file.clone().with("tactics", packed::<Tactics>(&plans["tactics"])?);
        Some(sealed(file.with("movement", packed::<Movement>(&plans["movement"])?)))
    }
}

fn opened<T: Serialize + DeserializeOwned>(file: &Container, name: &str) -> Value {
    let plans: T = postcard::from_bytes(file.require(name).unwrap()).unwrap();
    rmpv::decode::read_value(&mut facts::encode(name, &plans).unwrap().as_slice()).unwrap()
}

fn packed<T: Serialize + DeserializeOwned>(value: &Value) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, value).unwrap();
    Some(postcard::to_stdvec(&facts::decode::<T>("plans", &bytes).ok()?).unwrap())
}

fn at<'a>(value: &'a mut Value, path: &[usize]) -> Option<&'a mut Value> {
    path.iter().try_fold(value, |value, &place| tamper::parts(value).into_iter().nth(place))
}

fn list_fields(
    value: &mut Value,
    name: &str,
    path: &[usize],
    fields: &mut BTreeMap<String, Vec<Path>>,
) {
    fields.entry(name.into()).or_default().push(path.into());
    let keys = value.as_map().into_iter().flatten().filter_map(|(key, _)| key.as_str());
    let keys: Vec<String> = keys.map(String::from).collect();
    for (place, part) in tamper::parts(value).into_iter().enumerate() {
        let name = format!("{name}.{}", keys.get(place).map_or("", String::as_str));
        list_fields(part, &name, &[path, &[place]].concat(), fields);
    }
}
