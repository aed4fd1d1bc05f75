//! One file is one file, however it is named.

use std::fs;

use warband_save::OverwriteGuard;

#[test]
fn an_input_is_protected_under_any_name_until_it_is_released() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("input"), "kept").unwrap();
    fs::create_dir(path("inner")).unwrap();
    fs::hard_link(path("input"), path("twin")).unwrap();
    let mut guard = OverwriteGuard::new([path("input")]);
    for name in ["input", "inner/../input", "twin"] {
        let error = guard.claim("--trace", &path(name)).unwrap_err().to_string();
        assert!(error.starts_with("--trace would overwrite the input"), "{error}");
    }
    guard.release(&path("input"));
    guard.claim("--save", &path("input")).unwrap();
    assert_eq!(fs::read_to_string(path("input")).unwrap(), "kept");
}

#[cfg(unix)]
#[test]
fn links_lead_to_outputs_that_do_not_exist_yet_and_devices_are_shared() {
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    symlink("output", path("link")).unwrap();
    symlink(".", path("here")).unwrap();
    symlink("circle", path("circle")).unwrap();
    let mut guard = OverwriteGuard::default();
    guard.claim("--save", &path("output")).unwrap();
    for name in ["link", "here/output", "here/here/link"] {
        let error = guard.claim("--trace", &path(name)).unwrap_err();
        assert_eq!(error.to_string(), "--trace would overwrite --save");
    }
    assert!(guard.claim("--trace", &path("circle")).is_err());
    (0..2).for_each(|_| guard.claim("--trace", "/dev/null".as_ref()).unwrap());

    warband_save::write_atomically(path("link"), b"new").unwrap();
    assert_eq!(fs::read(path("output")).unwrap(), b"new");
}
