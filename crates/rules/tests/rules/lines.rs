use Rule::{Caro, Freestyle, Renju, Standard};

use super::*;

/// The rules under which a stone on `*` wins for `color`.
fn wins_under(row: &str, color: Color) -> Vec<Rule> {
    let (board, point) = drawn(&[row]);
    Rule::ALL.into_iter().filter(|rule| rule.winning_line(&board, point, color).is_some()).collect()
}

#[test]
fn five_wins_and_four_does_not() {
    assert_eq!(wins_under(".XX*XX.", Color::Black), Rule::ALL);
    assert_eq!(wins_under(".XX*X.X", Color::Black), []);
}

#[test]
fn six_wins_in_freestyle_and_for_white_in_renju() {
    assert_eq!(wins_under("XXX*XX", Color::Black), [Freestyle]);
    assert_eq!(wins_under("OOO*OO", Color::White), [Freestyle, Renju]);
}

#[test]
fn in_caro_two_enemy_stones_close_a_five_but_the_edge_does_not() {
    assert_eq!(wins_under("OXX*XXO", Color::Black), [Freestyle, Standard, Renju]);
    assert!(wins_under("OXX*XX.O", Color::Black).contains(&Caro));
    assert!(wins_under("XX*XXO", Color::Black).contains(&Caro));
}

#[test]
fn every_five_on_every_size_wins_with_its_line() {
    for size in (5..=26).map(|side| Size::new(side).unwrap()) {
        for (rows, cols) in [(0, 1), (1, 0), (1, 1), (-1, 1)] {
            for from in size.points() {
                let line: Vec<_> = (0..5)
                    .filter_map(|step| from.offset(rows * step, cols * step))
                    .filter(|&point| size.contains(point))
                    .collect();
                let mut board = Board::new(size);
                for &point in &line {
                    board.set(point, Some(Color::Black));
                }
                let expected = (line.len() == 5).then_some(line);
                for rule in Rule::ALL {
                    assert_eq!(rule.winning_line(&board, from, Color::Black), expected);
                }
            }
        }
    }
}
