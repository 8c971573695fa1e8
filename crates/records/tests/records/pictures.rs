use gomoku_records::Picture;
use resvg::tiny_skia::Pixmap;

use super::*;

const WON: &str = "a1 a2 b1 b2 c1 c2 d1 d2 e1";
/// Black may not play g7.
const RENJU: &str = "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1";

#[test]
fn text_marks_the_star_point_the_last_move_and_the_winning_line() {
    let won = position(Rule::Freestyle, 5, WON);
    let expected = [
        "    a b c d e",
        " 5  . . . . .  5",
        " 4  . . . . .  4",
        " 3  . . + . .  3",
        " 2  O O O O .  2",
        " 1 *X*X*X*X(X) 1",
        "    a b c d e",
    ];
    assert_eq!(Picture::new(&won).text().lines().collect::<Vec<_>>(), expected);
    assert!(Picture::new(&won).numbers(true).text().contains(" 2  O2 O4 O6 O8  .  2"));
    assert!(!Picture::new(&won).plain_text().contains(['+', '*']));
}

#[test]
fn forbidden_points_are_marked_unless_that_is_turned_off() {
    let renju = position(Rule::Renju, 15, RENJU);
    for shown in [true, false] {
        let picture = Picture::new(&renju).forbidden_points(shown);
        assert_eq!(picture.text().contains(" X ! X "), shown);
        assert_eq!(picture.svg().contains("forbidden"), shown);
    }
}

#[test]
fn a_title_stays_text_and_nothing_needs_a_font() {
    let won = position(Rule::Freestyle, 5, WON);
    let picture = Picture::new(&won).numbers(true).title("</title><script>&\0\u{FFFF}");
    let svg = picture.svg();
    assert!(svg.contains("&lt;/title&gt;&lt;script&gt;&amp;") && !svg.contains("<text"));
    assert_eq!(svg.matches("class=\"winning\"").count(), 5);
    assert!(picture.png().starts_with(b"\x89PNG"));
}

#[test]
fn the_png_has_row_one_at_the_bottom() {
    let position = position(Rule::Freestyle, 5, "a1 e1 c3");
    let image = Pixmap::decode_png(&Picture::new(&position).png()).unwrap();
    let blue = |x, y| image.pixel(x, y).unwrap().blue();
    assert_eq!((image.width(), image.height()), (528, 528));
    let [a1, e1, a5] = [blue(114, 414), blue(414, 414), blue(114, 114)];
    assert!(a1 < 70 && e1 > 220 && (90..150).contains(&a5), "{a1} {e1} {a5}");
}
