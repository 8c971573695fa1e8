//! Feeds the reader that `READER` names. Whatever it accepts must survive a round trip through SGF.
#![no_main]

use std::{num::NonZeroUsize, sync::LazyLock};

use gomoku_records::{Format, ReadOptions, read};

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").unwrap_or_default());

/// Makes `data` look enough like the format to reach its reader.
fn file(data: &[u8]) -> Vec<u8> {
    let start = match READER.as_str() {
        "sgf" => "(;",
        "psq" => "Piskvorky 1",
        "playok" => "[Site \"PlayOK\"]\n",
        "moves" => "",
        "grid" => return data.iter().map(|byte| b" @O @O \n"[usize::from(byte % 8)]).collect(),
        _ => panic!("set READER to sgf, psq, playok, moves or grid"),
    };
    [start.as_bytes(), data].concat()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, data)) = data.split_first() else { return };
    let mut options = ReadOptions::default();
    options.game = NonZeroUsize::new(usize::from(choice % 3));
    options.rule = ["", "standard", "renju", "caro"][usize::from(choice / 64)].parse().ok();
    if let Ok(reading) = read(&file(data), &options) {
        let sgf = reading.record.write(Format::Sgf).expect("SGF holds every game");
        let again = read(sgf.as_bytes(), &ReadOptions::default()).expect("what is written is read");
        assert_eq!(again.record, reading.record);
    }
});
