use gomoku_records::{Ending, Format, Record, Termination, WriteError, read_all};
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
    let parts = (
        select(&Rule::ALL[..]),
        5..=26_u8,
        setup,
        vec(option::weighted(0.95, any::<Index>()), 0..60),
    );
    parts.prop_filter_map("no start", |(rule, size, setup, picks)| {
        let size = Size::new(size).ok()?;
        let (points, (stones, first)) =
            (size.points().collect::<Vec<_>>(), setup.unwrap_or_default());
        let of = |side| stones.iter().filter(|s| s.1 == side).map(|s| *s.0.get(&points)).collect();
        let setup = Setup { black: of(true), white: of(false) };
        let mut position = Position::from_start(Start { rule, size, first, setup }).ok()?;
        for pick in picks {
            match pick {
                Some(pick) => _ = position.play(*pick.get(&points)),
                None => _ = position.pass(),
            }
        }
        Some(position)
    })
}

/// Games that every format can hold: renju on 15, with a move at least and no pass.
fn plain_games() -> impl Strategy<Value = Position> {
    vec(any::<Index>(), 1..130).prop_map(|picks| {
        let mut position = Position::new(Rule::Renju, Size::default());
        let points: Vec<_> = position.size().points().collect();
        for pick in picks {
            let _ = position.play(*pick.get(&points));
        }
        position
    })
}

fn records() -> impl Strategy<Value = Record> {
    let text = || option::of(r#"[a-c0-2\]\[\\;(),"?é五-]([a-c ,\]\\:]{0,5}[a-c0-2\]\\])?"#);
    let ending = option::of(option::of(select(&Color::ALL[..])));
    let ways = select(&[Termination::Resignation, Termination::Time, Termination::Forfeit][..]);
    let parts = (positions(), [text(), text()], [text(), text(), text()], ending, option::of(ways));
    parts.prop_map(|(position, names, [date, event, round], ending, termination)| {
        let mut record = Record::new(position);
        let ending = ending.filter(|_| record.position.verdict().is_none());
        record.ending = ending.map(|winner| Ending { winner, reason: Reason::Recorded });
        record.termination = ending.flatten().and(termination);
        record.names = names;
        (record.info.date, record.info.event, record.info.round) = (date, event, round);
        record
    })
}

/// A file in each format that can hold the game, of those for any size.
fn files(record: &Record) -> Vec<String> {
    let listed = record.write(Format::Moves).map(|_| samples::playok(&record.position));
    FORMATS.map(|format| record.write(format)).into_iter().chain([listed]).flatten().collect()
}

/// A file in each text format that keeps the order of the moves.
fn ordered_texts(game: &Position) -> Vec<String> {
    let record = Record::new(game.clone());
    let written = [Format::Sgf, Format::Psq, Format::Moves].map(|it| record.write(it).unwrap());
    let others =
        [samples::playok, samples::sav, samples::ccgc, samples::gomocalc, samples::renju_portal];
    written.into_iter().chain(others.map(|write| write(game))).collect()
}

fn ordered_files(game: &Position) -> Vec<Vec<u8>> {
    let texts = ordered_texts(game).into_iter().map(String::into_bytes);
    texts.chain([samples::renlib(game), samples::pos(game)]).collect()
}

fn as_renju(file: &[u8]) -> Result<Position, gomoku_records::ReadError> {
    Ok(read(file, &options(|o| o.rule = Some(Rule::Renju)))?.record.position)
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
    fn psq_holds_the_game_the_names_and_a_draw(record in records()) {
        let start = record.position.start();
        match record.write(Format::Psq) {
            Ok(file) => {
                let mut kept = Record::new(record.position.clone());
                kept.names = record.names.clone();
                kept.ending = record.ending.filter(|ending| ending.winner.is_none());
                prop_assert_eq!(open(file).record, kept);
            }
            Err(WriteError::Setup) => prop_assert!(!start.setup.is_empty()),
            Err(WriteError::WhiteOpens) => prop_assert_eq!(start.first, Color::White),
            Err(WriteError::Pass) => prop_assert!(!record.position.passes().is_empty()),
            Err(WriteError::Name(name)) => {
                prop_assert!(could_be_misread(&name), "{:?} is a plain name", name);
                prop_assert!(record.names.contains(&Some(name)));
            }
            Err(refusal) => prop_assert!(false, "{}", refusal),
        }
    }

    #[test]
    fn every_format_holds_the_stones_and_the_turn(record in records()) {
        let is_open = record.position.verdict().is_none();
        let summary = |p: &Position| (p.board().clone(), p.winner(), is_open.then(|| p.turn()));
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
    fn no_file_of_one_format_is_taken_for_another(game in plain_games()) {
        for file in ordered_files(&game) {
            prop_assert_eq!(&as_renju(&file)?, &game, "{}", file.escape_ascii());
        }
    }

    #[test]
    fn nor_is_a_text_that_is_as_long_as_a_pos_file(game in plain_games()) {
        for mut file in ordered_texts(&game).into_iter().map(String::into_bytes) {
            file.resize(file.len().max(usize::from(file[0]) + 1), b'\n');
            prop_assert_eq!(&as_renju(&file)?, &game, "{}", file.escape_ascii());
        }
    }

    #[test]
    fn letter_case_and_line_ends_change_no_game_on_15(game in plain_games()) {
        for file in ordered_texts(&game) {
            for saved in [file.to_uppercase(), file.to_lowercase(), format!("\n{file}\n").replace('\n', " \r\n\r\n")] {
                prop_assert_eq!(&as_renju(saved.as_bytes())?, &game, "{}", saved);
            }
        }
    }

    #[test]
    fn joined_sgf_files_are_an_archive(records in vec(records(), 1..5)) {
        let file = records.iter().map(|it| it.write(Format::Sgf)).collect::<Result<String, _>>()?;
        let games = read_all(file.as_bytes(), &ReadOptions::default(), records.len())?;
        let games: Result<Vec<_>, _> = games.into_iter().map(|game| game.map(|it| it.record)).collect();
        prop_assert_eq!(games?, records);
    }

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_whole_game(
        record in records(),
        game in plain_games(),
        edits in vec(any::<(Index, u8)>(), 1..4),
    ) {
        let written = files(&record).into_iter().map(String::into_bytes);
        for mut file in written.chain(ordered_files(&game)) {
            for (place, byte) in &edits {
                *place.get_mut(&mut file) = *byte;
            }
            if let Ok(Reading { record, .. }) = read(&file, &ReadOptions::default()) {
                prop_assert_eq!(open(record.write(Format::Sgf)?).record, record);
            }
        }
    }
}
