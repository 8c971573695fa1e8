use encoding_rs::{Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};

use super::*;

/// The second byte of 表 and 能 in Shift-JIS, and of 乗 in GBK, is `\`. That of 評 and 乚 is `]`.
const PLAYERS: [(&Encoding, [&str; 2]); 13] = [
    (GBK, ["张伟", "王芳"]),
    (GBK, ["李娜", "刘洋"]),
    (GBK, ["黑方", "白方"]),
    (GBK, ["小明", "Engine"]),
    (GBK, ["五子棋爱好者乗", "连珠乚俱乐部"]),
    (GBK, ["abc", "王錦"]),
    (SHIFT_JIS, ["山田太郎", "佐藤花子"]),
    (SHIFT_JIS, ["鈴木", "田中"]),
    (SHIFT_JIS, ["くろの代表", "しろの評価能"]),
    (WINDOWS_1252, ["José", "Müller"]),
    (WINDOWS_1252, ["André", "Zoë"]),
    (WINDOWS_1251, ["Иван Петров", "Анна Смирнова"]),
    (UTF_8, ["张伟", "Zoë"]),
];

#[test]
fn names_are_read_in_any_encoding_whatever_the_file_claims() {
    for (encoding, [black, white]) in PLAYERS {
        let sgf = |claim: &str| format!("(;{claim}PB[{black}]PW[{white}];B[hh];W[hg])");
        for text in [
            sgf(""),
            sgf("CA[UTF-8]"),
            sgf(&format!("CA[{}]", encoding.name())),
            format!("Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n8,7,0\r\n{black}\r\n{white}\r\n-1\r\n"),
        ] {
            let reading = open(encoding.encode(&text).0);
            assert_eq!(
                (names(&reading), moves(&reading).as_str()),
                ([black, white], "h8 h9"),
                "{text}"
            );
        }
    }
    assert_eq!(names(&open("(;CA[gb2312]PB[张伟]PW[王芳])")), ["张伟", "王芳"]);
}

#[test]
fn a_comment_cut_in_mid_character_costs_no_move() {
    let file = ["(;PB[张伟]PW[王芳]C[好".as_bytes(), &"棋".as_bytes()[..1], b"];B[hh])"].concat();
    assert_eq!(moves(&open(file)), "h8");
}

#[test]
fn byte_order_marks_and_utf_16_change_nothing() {
    let grid = format!("{:25}", " @");
    for text in [
        "(;PB[张伟];B[hh])\r\n",
        "Piskvorky 15x15\r\n8,8\r\n",
        "[Black \"a\"]\r\n1. h8 *",
        "h8",
        &grid,
    ] {
        for text in [text.to_owned(), format!("\u{FEFF}{text}")] {
            let little: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            let clean = open(text.trim_start_matches('\u{FEFF}'));
            assert_eq!([open(little), open(big), open(&text)], [(); 3].map(|()| clean.clone()));
        }
    }
}
