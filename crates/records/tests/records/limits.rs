//! Files at and past the limits. Anything worse than linear would not finish.

use gomoku_records::{MAX_BYTES, MAX_NESTING, ReadError};

use super::*;

fn nested(depth: usize) -> String {
    format!("(;B[hh]{}{})", "(;C[x]".repeat(depth), ")".repeat(depth))
}

#[test]
fn variations_nest_up_to_the_limit_on_a_small_stack() {
    let reader = std::thread::Builder::new().stack_size(128 << 10).spawn(|| {
        assert_eq!(moves(&open(nested(MAX_NESTING))), "h8");
        refused(nested(MAX_NESTING + 1), &["100000 deep"]);
    });
    reader.unwrap().join().unwrap();
}

#[test]
fn a_file_is_read_up_to_the_limit() {
    let mut file = b"(;B[hh])".to_vec();
    file.resize(MAX_BYTES, b'\n');
    assert_eq!(moves(&open(&file)), "h8");
    file.push(b'\n');
    assert_eq!(read(&file, &ReadOptions::default()), Err(ReadError::TooLarge));
}

#[test]
fn a_flood_of_one_thing_gets_a_short_refusal() {
    for (start, piece) in [
        ("", "("),
        ("", "( "),
        ("", "a1"),
        ("", "a"),
        ("", "@"),
        ("", "(;)"),
        ("(;)", "; "),
        ("(;AB", "[aa:zz]"),
        ("(;B[", "x"),
        ("(;", ";B[aa]"),
        ("[a \"b\"]", "[c \""),
        ("", "[a \"b\"]\n*\n"),
        ("Piskvorky 15x15\n", "1,1\n"),
        ("", "Piskvorky 5x5\n"),
        ("", "(;GM[4]"),
        ("", "(;GM["),
        ("(;GM[4]?", "(;)"),
        ("", "黑"),
        ("", "{["),
        ("{[C5]", ";B(A,1)"),
        ("{[C5]", "MARK["),
        ("15\n15\n1\n", "7 7\n"),
        ("", "http://a/#/h8\n"),
        ("http://a/?mv=", "77"),
        ("http://a/#/", "a1"),
    ] {
        let file = format!("{start}{}(;", piece.repeat((1 << 20) / piece.len()));
        let message = read(file.as_bytes(), &ReadOptions::default()).unwrap_err().to_string();
        assert!(message.len() < 300, "{piece}");
    }
}

#[test]
fn a_library_is_followed_to_any_depth() {
    for node in [b"\x78\x00", b"\x00\x00", b"\x78\x08", b"\x78\x02"] {
        refused([samples::RENLIB_HEADER, &node.repeat(1 << 19)].concat(), &["cut short"]);
    }
}

#[test]
fn a_board_of_many_fives_is_refused_without_trying_each_stone() {
    for stones in ["[aa:zz]", "[aa:ez][ga:kz][ma:qz]"] {
        let file = format!("(;SZ[26]AB{stones})").repeat(200);
        let games = gomoku_records::read_all(file.as_bytes(), &ReadOptions::default(), 200);
        for game in games.unwrap() {
            assert!(game.unwrap_err().to_string().contains("no one move"));
        }
    }
}
