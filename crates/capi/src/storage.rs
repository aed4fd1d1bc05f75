//! Saves, snapshots and recordings.

use std::ffi::c_char;

use warband::{Extensions, Game, Recording, Snapshot};

use crate::boundary::{array, fill, given, guard, hand_out, invalid, lent, take_back, text};
use crate::{WarbandGame, WarbandStatus};

/// A game at one moment, in memory. It shares terrain and flow fields with the game.
pub struct WarbandSnapshot(Snapshot);

/// A save or a recording, as its file would hold it.
pub struct WarbandBytes(Vec<u8>);

/// Saves a game in memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_save(
    game: *const WarbandGame,
    save: *mut *mut WarbandBytes,
) -> WarbandStatus {
    hand_out(save, || Ok(WarbandBytes(given(game)?.0.to_bytes()?)))
}

/// Saves it in a file. If that fails, an older file of that name stays whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_save_file(
    game: *const WarbandGame,
    path: *const c_char,
) -> WarbandStatus {
    guard(|| Ok(given(game)?.0.save(text(path)?)?))
}

/// Resumes a save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_load(
    bytes: *const u8,
    length: usize,
    game: *mut *mut WarbandGame,
) -> WarbandStatus {
    hand_out(game, || {
        Ok(WarbandGame(Game::from_bytes(array(bytes, length)?, Extensions::default())?))
    })
}

/// The same from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_load_file(
    path: *const c_char,
    game: *mut *mut WarbandGame,
) -> WarbandStatus {
    hand_out(game, || Ok(WarbandGame(Game::load(text(path)?, Extensions::default())?)))
}

/// Copies out the bytes of a save or a recording.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_read_bytes(
    source: *const WarbandBytes,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> WarbandStatus {
    fill((bytes, capacity, count), || Ok(given(source)?.0.iter().copied()))
}

/// Frees them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_bytes_free(bytes: *mut WarbandBytes) {
    take_back(bytes);
}

/// Takes a snapshot, for a rollback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_snapshot(
    game: *const WarbandGame,
    snapshot: *mut *mut WarbandSnapshot,
) -> WarbandStatus {
    hand_out(snapshot, || Ok(WarbandSnapshot(given(game)?.0.snapshot())))
}

/// Goes back to one, which can be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_restore(
    game: *mut WarbandGame,
    snapshot: *const WarbandSnapshot,
) -> WarbandStatus {
    guard(|| {
        lent(game)?.0.restore(&given(snapshot)?.0);
        Ok(())
    })
}

/// Frees one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_snapshot_free(snapshot: *mut WarbandSnapshot) {
    take_back(snapshot);
}

/// Records every input from now on, and a hash every so many ticks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_start_recording(
    game: *mut WarbandGame,
    check_every: u32,
) -> WarbandStatus {
    guard(|| Ok(lent(game)?.0.start_recording(check_every)?))
}

/// Ends the recording.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_stop_recording(
    game: *mut WarbandGame,
    recording: *mut *mut WarbandBytes,
) -> WarbandStatus {
    hand_out(recording, || {
        let recording =
            lent(game)?.0.stop_recording().ok_or_else(|| invalid("nothing is being recorded"))?;
        Ok(WarbandBytes(recording.to_bytes()?))
    })
}

/// Plays a recording, checks its hashes, and hands out the game as it ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_replay(
    bytes: *const u8,
    length: usize,
    game: *mut *mut WarbandGame,
) -> WarbandStatus {
    hand_out(game, || {
        let recording = Recording::from_bytes(array(bytes, length)?)?;
        Ok(WarbandGame(recording.replay(Extensions::default())?))
    })
}
