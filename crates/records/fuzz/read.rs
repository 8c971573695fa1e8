//! Feeds the reader that `READER` names. Whatever it accepts must survive a round trip through SGF.
#![no_main]

use std::{num::NonZeroUsize, sync::LazyLock};

use gomoku_records::{Format, ReadOptions, read, read_all};

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").unwrap_or_default());

/// Makes `data` look enough like the format to reach its reader.
fn file(data: &[u8]) -> Vec<u8> {
    let start: &[u8] = match READER.as_str() {
        "sgf" => b"(;",
        "psq" => b"Piskvorky 1",
        "playok" => b"[Site \"PlayOK\"]\n",
        "moves" => b"",
        "renlib" => b"\xFFRenLib\xFF\x03\x00\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF",
        "pos" => &[u8::try_from(data.len()).unwrap_or(u8::MAX)],
        "sav" => b"15\n15\n",
        "ccgc" => b"{[C5]",
        "gomocalc" => b"https://www.gomocalc.com/#/",
        "portal" => b"https://renjuportal.com/board?mv=",
        "grid" => return data.iter().map(|byte| b" @O @O \n"[usize::from(byte % 8)]).collect(),
        _ => panic!(
            "set READER to sgf, psq, playok, moves, grid, renlib, pos, sav, ccgc, gomocalc or portal"
        ),
    };
    [start, data].concat()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, data)) = data.split_first() else { return };
    let mut options = ReadOptions::default();
    options.game = NonZeroUsize::new(usize::from(choice % 3));
    options.rule = ["", "standard", "renju", "caro"][usize::from(choice / 64)].parse().ok();
    let file = file(data);
    if let Ok(reading) = read(&file, &options) {
        let archive = read_all(&file, &options, usize::MAX).expect("a game was read from it");
        let index = options.game.map_or(0, |number| number.get() - 1);
        assert_eq!(archive[index].as_ref(), Ok(&reading));

        let sgf = reading.record.write(Format::Sgf).expect("SGF holds every game");
        let again = read(sgf.as_bytes(), &ReadOptions::default()).expect("what is written is read");
        assert_eq!(again.record, reading.record);
    }
});
