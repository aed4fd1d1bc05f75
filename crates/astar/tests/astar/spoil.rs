//! Changing one number of a value, through its bytes.

use fastrand::Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Copies of a value that each have one number changed. Postcard writes nearly all as varints.
///
/// Tables make up most of the bytes, so a number is the likelier to be chosen the rarer the lengths
/// of those around it are.
pub fn spoilt_copies<T: Serialize + DeserializeOwned>(
    value: &T,
    mut random: Rng,
) -> impl Iterator<Item = T> {
    let bytes = postcard::to_stdvec(value).unwrap();
    let numbers: Vec<Vec<u8>> =
        bytes.split_inclusive(|byte| byte & 128 == 0).map(Vec::from).collect();
    let mut alike = std::collections::BTreeMap::<Vec<usize>, Vec<usize>>::new();
    for place in 0..numbers.len() {
        let around = numbers.iter().skip(place.saturating_sub(3)).take(7);
        let shape = around.map(|number| number.len() * usize::from(number[0] != 0));
        alike.entry(shape.collect()).or_default().push(place);
    }
    let alike = Vec::from_iter(alike.into_values());
    let spoil = move || {
        let places = random.choice(&alike).unwrap();
        let place = *random.choice(places).unwrap();
        let old: u64 = postcard::from_bytes(&numbers[place]).unwrap_or(0);
        let new = match random.u8(..4) {
            0 => random.u64(..4),
            1 => u64::MAX >> random.choice([0, 1, 32, 33, 48, 57]).unwrap(),
            2 => old ^ 1 << random.u8(..12),
            _ => old.wrapping_add_signed(random.i64(-2..=2)),
        };
        let new = postcard::to_stdvec(&new).unwrap();
        let bytes = [numbers[..place].concat(), new, numbers[place + 1..].concat()].concat();
        postcard::from_bytes(&bytes).ok()
    };
    std::iter::repeat_with(spoil).flatten()
}
