use std::io::Cursor;

use gomoku_records::Picture;
use gomoku_rules::referee::Zone;

use super::*;

const WON: &str = "a1 a2 b1 b2 c1 c2 d1 d2 e1";
/// Black may not play g7.
const RENJU: &str = "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1";

const WOOD: [u8; 3] = [0xE6, 0xBE, 0x78];
const ACCENT: [u8; 3] = [0xE0, 0x31, 0x2B];
const OFFER: [u8; 3] = [0x1F, 0x7A, 0x4D];

/// A decoded PNG.
struct Image {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
}

impl Image {
    fn of(picture: Picture<'_>) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(picture.png())).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        assert_eq!(frame.color_type, png::ColorType::Rgb);
        let pixels = bytes.as_chunks().0.to_vec();
        Self { width: frame.width as usize, height: frame.height as usize, pixels }
    }

    fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width + x]
    }

    /// The pixels up to `reach` from one, across and down.
    fn square(&self, x: usize, y: usize, reach: usize) -> Vec<[u8; 3]> {
        let row = |y| (x - reach..x + reach).map(move |x| self.pixel(x, y));
        (y - reach..y + reach).flat_map(row).collect()
    }
}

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
    let image = Image::of(Picture::new(&position));
    let blue = |x, y| image.pixel(x, y)[2];
    assert_eq!((image.width, image.height), (528, 528));
    let [a1, e1, a5] = [blue(114, 414), blue(414, 414), blue(114, 114)];
    assert!(a1 < 70 && e1 > 220 && (90..150).contains(&a5), "{a1} {e1} {a5}");
}

#[test]
fn the_png_marks_the_last_move_the_winning_line_and_forbidden_points() {
    // On these sizes a1 is 104 pixels from the left and from the bottom, and lines are 80 apart.
    let won = position(Rule::Freestyle, 5, WON);
    let image = Image::of(Picture::new(&won));
    assert_eq!(image.pixel(424, 424), ACCENT, "the dot on e1");
    assert_eq!(image.pixel(104, 424 + 36), ACCENT, "the ring on a1");
    assert_ne!(image.pixel(104, 424), ACCENT);

    let renju = position(Rule::Renju, 15, RENJU);
    for shown in [true, false] {
        let image = Image::of(Picture::new(&renju).forbidden_points(shown));
        assert_eq!(image.pixel(584 + 10, 744 + 10), if shown { ACCENT } else { WOOD });
    }
}

#[test]
fn the_png_numbers_the_stones_only_when_asked() {
    let position = position(Rule::Freestyle, 5, "a1 e1 c3");
    for shown in [true, false] {
        let image = Image::of(Picture::new(&position).numbers(shown));
        assert_eq!(image.square(104, 424, 16).contains(&[0xFF; 3]), shown, "white on a1");
        assert_eq!(image.square(424, 424, 16).contains(&[0x1A; 3]), shown, "black on e1");
    }
}

#[test]
fn a_stone_looks_the_same_on_every_row_of_the_largest_png() {
    let moves: Vec<_> = (2..=25).map(|row| format!("{}{row}", ['c', 'x'][row % 2])).collect();
    let position = position(Rule::Freestyle, 26, &(moves.join(" ") + " m1"));
    let image = Image::of(Picture::new(&position));
    assert_eq!((image.width, image.height), (1104, 1104));

    let black_stone = |row: usize| image.square(132, 1052 - 40 * (row - 1), 19);
    assert!(black_stone(2).iter().any(|&[red, ..]| red < 0x20));
    for row in (4..=24).step_by(2) {
        assert_eq!(black_stone(row), black_stone(2), "c{row}");
    }
    for letter in 0..26 {
        let label = image.square(52 + 40 * letter, 17, 12);
        assert!(label.iter().any(|&pixel| pixel != WOOD), "column {letter} has no label");
    }
}

#[test]
fn an_openings_zone_is_marked_on_its_vacant_points() {
    let position = position(Rule::Freestyle, 5, "c3");
    for (zone, row, count) in [
        (Zone::Within(1), " 3  . :(X): .  3", 8),
        (Zone::Outside(1), " 3  : .(X). :  3", 16),
        (Zone::Anywhere, " 3  . .(X). .  3", 0),
    ] {
        let picture = Picture::new(&position).zone(zone);
        assert_eq!(picture.plain_text().lines().nth(3), Some(row));
        assert_eq!(picture.svg().matches("class=\"zone\"").count(), count);
        assert_eq!(Image::of(picture).pixel(184, 264) == OFFER, zone == Zone::Within(1), "b3");
    }
}

#[test]
fn proposed_points_are_marked_unless_they_are_taken_or_off_the_board() {
    let position = position(Rule::Freestyle, 5, "c3");
    let points = parse_points("a1 c3 z26").unwrap();
    let picture = Picture::new(&position).proposals(&points);
    assert_eq!(picture.text().lines().nth(5), Some(" 1  ? . . . .  1"));
    assert_eq!(picture.svg().matches("class=\"proposal\"").count(), 1);
    assert_eq!(Image::of(picture).pixel(104 + 30, 424), OFFER);
}
