//! Files that are whole, damaged and foreign.

mod guard;

use std::fs;

use warband_save::{
    Container, FileKind, SaveError, check_writable, is_container, is_container_file,
};
use xxhash_rust::xxh3::xxh3_64;

fn sample() -> Container {
    Container::new(FileKind::Save, 7).with("units", vec![1, 2, 3]).with("empty", Vec::new())
}

/// A file put together by the documented layout, with true checksums.
fn assembled(format: u32, length: u64, body: &[u8]) -> Vec<u8> {
    let mut bytes = b"\x89WARBANDSAVE".to_vec();
    bytes.extend(format.to_le_bytes());
    bytes.extend(7_u32.to_le_bytes());
    bytes.extend(length.to_le_bytes());
    bytes.extend(xxh3_64(body).to_le_bytes());
    bytes.extend((xxh3_64(&bytes) as u32).to_le_bytes());
    bytes.extend(body);
    bytes
}

#[test]
fn format_1_keeps_its_layout() {
    let body =
        b"\x05\0\0\0empty\x05\0\0\0\0\0\0\0\0\x05\0\0\0units\x08\0\0\0\x03\0\0\0\x30\x01\x02\x03";
    let bytes = assembled(1, body.len() as u64, body);
    assert_eq!(sample().to_bytes().unwrap(), bytes);
    assert_eq!(Container::from_bytes(&bytes).unwrap(), sample());
}

#[test]
fn a_file_cut_anywhere_is_cut_short() {
    let bytes = sample().to_bytes().unwrap();
    for length in 0..bytes.len() {
        let error = Container::from_bytes(&bytes[..length]).unwrap_err();
        assert!(matches!(error, SaveError::CutShort { found, .. } if found == length as u64));
    }
}

#[test]
fn any_flipped_bit_after_the_magic_number_is_damage() {
    let bytes = sample().to_bytes().unwrap();
    for bit in 0..8 * bytes.len() {
        let mut flipped = bytes.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        match Container::from_bytes(&flipped) {
            Err(SaveError::Foreign) => assert!(bit < 64 && !is_container(&flipped)),
            Err(SaveError::Damaged(_)) => assert!(bit >= 64),
            other => panic!("bit {bit} gave {other:?}"),
        }
    }
}

#[test]
fn newer_oversized_and_malformed_files_each_have_their_error() {
    let error = |bytes: Vec<u8>| Container::from_bytes(&bytes).unwrap_err();
    assert!(matches!(error(assembled(2, 0, b"")), SaveError::Newer(2)));
    assert!(matches!(error(assembled(1, u64::MAX, b"")), SaveError::TooLarge(_)));
    assert!(matches!(error(assembled(1, 4, b"\xff\xff\xff\xff")), SaveError::Damaged(_)));
    assert!(matches!(error(assembled(1, 0, b"more")), SaveError::Damaged(_)));
    assert!(matches!(error(b"format = 1".into()), SaveError::Foreign));
}

#[test]
fn a_section_that_claims_to_be_huge_is_refused() {
    let claiming = |length: u32| {
        let body = [b"\x01\0\0\0a\x06\0\0\0".as_slice(), &length.to_le_bytes(), b"\x10x"].concat();
        Container::from_bytes(&assembled(1, body.len() as u64, &body))
    };
    assert_eq!(claiming(1).unwrap().section("a"), Some(b"x".as_slice()));
    assert!(matches!(claiming(2), Err(SaveError::Damaged(_))));
    assert!(matches!(claiming(1 << 30), Err(SaveError::Damaged(_))));
    assert!(matches!(claiming(u32::MAX), Err(SaveError::TooLarge(_))));
}

#[test]
fn the_most_compressible_section_reads_back() {
    let zeros = sample().with("zeros", vec![0; 1 << 22]);
    let bytes = zeros.to_bytes().unwrap();
    assert!(bytes.len() < 1 << 15);
    assert!(Container::from_bytes(&bytes).unwrap() == zeros);
}

#[test]
fn the_wrong_kind_and_a_missing_section_are_named() {
    let error = sample().of_kind(FileKind::Recording).unwrap_err();
    assert_eq!(error.to_string(), "it is a save, not a recording");
    assert_eq!(sample().require("inputs").unwrap_err().to_string(), "it has no section `inputs`");
}

#[test]
fn writing_replaces_the_file_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("quick.save");
    fs::write(&path, "an older file").unwrap();
    check_writable(&path).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"an older file");
    assert!(!is_container_file(&path));

    sample().write(&path).unwrap();
    assert!(is_container_file(&path));
    assert_eq!(Container::read(&path).unwrap(), sample());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn unwritable_places_are_found_beforehand() {
    let folder = tempfile::tempdir().unwrap();
    assert!(check_writable(folder.path()).is_err());
    assert!(check_writable(folder.path().join("missing/quick.save")).is_err());
}

#[cfg(unix)]
#[test]
fn writing_through_a_link_keeps_the_link() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    sample().write(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(Container::read(&file).unwrap(), sample());
}
