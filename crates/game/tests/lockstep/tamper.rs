//! Changing a file's facts behind its checksum, as an editor or another version would.

use rmpv::Value;
use warband_save::Container;

pub fn section(file: &Container, name: &str) -> Value {
    rmpv::decode::read_value(&mut file.require(name).unwrap()).unwrap()
}

pub fn with_section(file: &Container, name: &str, value: &Value) -> Container {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, value).unwrap();
    file.clone().with(name, bytes)
}

/// The names of the sections that hold lasting facts.
pub fn facts(file: &Container) -> Vec<&str> {
    let names = file.sections().map(|(name, _)| name);
    names.filter(|name| !["tactics", "movement", "seal"].contains(name)).collect()
}

/// The values in a list or a map, and a map's keys unless they are names of fields.
pub fn parts(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Map(entries) => (entries.iter_mut())
            .flat_map(|(key, value)| (!key.is_str()).then_some(key).into_iter().chain([value]))
            .collect(),
        _ => Vec::new(),
    }
}

/// Walks down from a value, and puts something of the same type but out of place where it stops.
/// `roll(n)` chooses a number below `n`.
pub fn spoil(value: &mut Value, roll: &mut impl FnMut(usize) -> usize) {
    const WHOLE: [i64; 14] = [
        0,
        1,
        2,
        9,
        63,
        255,
        5000,
        65_535,
        1 << 20,
        (1 << 31) - 1,
        (1 << 32) - 1,
        -1,
        -5000,
        -1 << 31,
    ];
    const REAL: [f32; 12] =
        [0.0, 1e-30, 0.5, 7.9, 30.0, -1.0, -9.0, 5000.0, 1e9, f32::MAX, f32::INFINITY, f32::NAN];
    const WORDS: [&str; 8] = ["", "@", "air", "tower", "move", "Hold", "Anchor", "Arrived"];
    let mut parts = parts(value);
    if !parts.is_empty() && roll(8) > 0 {
        let part = roll(parts.len());
        return spoil(parts.swap_remove(part), roll);
    }
    match value {
        Value::Boolean(flag) => *flag = !*flag,
        Value::Integer(_) => {
            *value = WHOLE.get(roll(WHOLE.len() + 1)).map_or(u64::MAX.into(), |&whole| whole.into())
        }
        Value::F32(real) => *real = REAL[roll(REAL.len())],
        Value::String(text) => *text = WORDS[roll(WORDS.len())].into(),
        Value::Binary(bytes) => {
            if let Ok(mut inner) = rmpv::decode::read_value(&mut bytes.as_slice()) {
                spoil(&mut inner, roll);
                bytes.clear();
                rmpv::encode::write_value(bytes, &inner).unwrap();
            }
        }
        Value::Array(items) if !items.is_empty() => {
            let (one, other) = (roll(items.len()), roll(items.len()));
            match roll(5) {
                0 => items.truncate(one),
                1 => items.push(items[one].clone()),
                2 => items.swap(one, other),
                3 => items[one] = items[other].clone(),
                _ => drop(items.remove(one)),
            }
        }
        _ => *value = Value::Nil,
    }
}

/// The file with one of its facts spoilt. The world holds most of them, so it is chosen most often.
pub fn spoilt(file: &Container, roll: &mut impl FnMut(usize) -> usize) -> Container {
    let names = facts(file);
    let name = names.get(roll(2 * names.len())).copied().unwrap_or("world");
    let mut value = section(file, name);
    spoil(&mut value, roll);
    with_section(file, name, &value)
}
