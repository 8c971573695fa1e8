use gomoku_records::{Ending, Format, Record, WriteError};
use gomoku_rules::{Reason, Setup, Start};
use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use super::*;

const FORMATS: [Format; 4] = [Format::Sgf, Format::Psq, Format::Moves, Format::Grid];

fn positions() -> impl Strategy<Value = Position> {
    let setup = option::weighted(0.3, (vec(any::<(Index, bool)>(), 0..6), select(&Color::ALL[..])));
    let parts = (select(&Rule::ALL[..]), 5..=26_u8, setup, vec(any::<Index>(), 0..60));
    parts.prop_filter_map("no start", |(rule, size, setup, picks)| {
        let size = Size::new(size).ok()?;
        let (points, (stones, first)) =
            (size.points().collect::<Vec<_>>(), setup.unwrap_or_default());
        let of = |side| stones.iter().filter(|s| s.1 == side).map(|s| *s.0.get(&points)).collect();
        let setup = Setup { black: of(true), white: of(false) };
        let mut position = Position::from_start(Start { rule, size, first, setup }).ok()?;
        for pick in picks {
            let _ = position.play(*pick.get(&points));
        }
        Some(position)
    })
}

fn records() -> impl Strategy<Value = Record> {
    let name = || option::of(r#"[a-c0-2\]\[\\;(),"?é五-]([a-c ,\]\\:]{0,5}[a-c0-2\]\\])?"#);
    let ending = option::of(option::of(select(&Color::ALL[..])));
    (positions(), name(), name(), ending).prop_map(|(position, black, white, ending)| {
        let mut record = Record::new(position);
        let ending = ending.filter(|_| record.position.verdict().is_none());
        record.ending = ending.map(|winner| Ending { winner, reason: Reason::Recorded });
        record.names = [black, white];
        record
    })
}

fn playok(record: &Record) -> String {
    let round = |(number, pair): (_, &[Point])| {
        let points: Vec<_> = pair.iter().map(Point::to_string).collect();
        format!("{number}. {}\n", points.join(" "))
    };
    let rounds: String = (1..).zip(record.position.moves().chunks(2)).map(round).collect();
    format!("[GameType \"60,{}\"]\n\n{rounds}*", record.position.size())
}

/// A file in each format that can hold the game.
fn files(record: &Record) -> Vec<String> {
    let listed = record.write(Format::Moves).map(|_| playok(record));
    FORMATS.map(|format| record.write(format)).into_iter().chain([listed]).flatten().collect()
}

/// Whether a name on a line of its own could pass for a move, or for the mark of no name.
fn could_be_misread(name: &str) -> bool {
    name == "?" || !name.starts_with(char::is_alphabetic) && name.contains(char::is_numeric)
}

fn like(record: &Record) -> ReadOptions {
    options(|o| (o.rule, o.size) = (Some(record.position.rule()), Some(record.position.size())))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn sgf_holds_everything(record in records()) {
        let reading = open(record.write(Format::Sgf)?);
        prop_assert_eq!((reading.record, reading.warnings), (record, vec![]));
    }

    #[test]
    fn psq_holds_all_but_a_win_off_the_board(mut record in records()) {
        let start = record.position.start();
        match record.write(Format::Psq) {
            Ok(file) => {
                record.ending.take_if(|ending| ending.winner.is_some());
                prop_assert_eq!(open(file).record, record);
            }
            Err(WriteError::Setup) => prop_assert!(!start.setup.is_empty()),
            Err(WriteError::WhiteOpens) => prop_assert_eq!(start.first, Color::White),
            Err(WriteError::Name(name)) => {
                prop_assert!(could_be_misread(&name), "{:?} is a plain name", name);
                prop_assert!(record.names.contains(&Some(name)));
            }
            Err(refusal) => prop_assert!(false, "{}", refusal),
        }
    }

    #[test]
    fn every_format_holds_the_stones_and_the_turn(record in records()) {
        let summary = |p: &Position| (p.board().clone(), p.winner(), p.verdict().is_none().then(|| p.turn()));
        for file in files(&record) {
            let position = read(file.as_bytes(), &like(&record))?.record.position;
            prop_assert_eq!(summary(&position), summary(&record.position), "{}", file);
        }
    }

    #[test]
    fn letter_case_and_line_ends_change_no_position(record in records()) {
        for file in files(&record) {
            let position = |text: &str| read(text.as_bytes(), &like(&record)).map(|r| r.record.position);
            for saved in [file.to_uppercase(), file.to_lowercase(), file.replace('\n', "\r\n\r\n") + "\r"] {
                prop_assert_eq!(position(&saved)?, position(&file)?, "{}", saved);
            }
        }
    }

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_whole_game(record in records(), edits in vec(any::<(Index, u8)>(), 1..4)) {
        for mut file in files(&record).into_iter().map(String::into_bytes) {
            for (place, byte) in &edits {
                *place.get_mut(&mut file) = *byte;
            }
            if let Ok(Reading { record, .. }) = read(&file, &ReadOptions::default()) {
                prop_assert_eq!(open(record.write(Format::Sgf)?).record, record);
            }
        }
    }
}
