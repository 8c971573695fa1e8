//! Forbidden points as the first release found them, on boards too large to reason about by hand.
//!
//! Stored games are replayed under the rules, so these must never change. On the patterned boards
//! they depend on the order in which the referee spends its allowance of double threes.

use super::*;

/// The forbidden points of one or more boards.
#[derive(Debug, Default, PartialEq)]
struct Census {
    overlines: u32,
    double_fours: u32,
    double_threes: u32,
    /// Of which points they are, in order.
    checksum: u32,
}

impl Census {
    fn add(&mut self, board: &Board) {
        for point in board.vacancies() {
            match Rule::Renju.foul(board, point, Color::Black) {
                Some(Foul::Overline) => self.overlines += 1,
                Some(Foul::DoubleFour) => self.double_fours += 1,
                Some(Foul::DoubleThree) => self.double_threes += 1,
                None => continue,
            }
            let place = u32::from(point.row()) << 5 | u32::from(point.col());
            self.checksum = self.checksum.wrapping_mul(1021).wrapping_add(place);
        }
    }
}

fn board_of(size: Size, mut stone: impl FnMut(Point) -> Option<Color>) -> Board {
    let mut board = Board::new(size);
    for point in size.points() {
        board.set(point, stone(point));
    }
    board
}

#[test]
fn random_boards_have_the_forbidden_points_that_they_had() {
    // A generator of its own, as a library's may change its sequence.
    let mut state = 1_u64;
    let mut percent = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % 100
    };
    let mut census = Census::default();
    for side in 5..=26 {
        for (black, white) in [(15, 0), (25, 0), (25, 10), (35, 20), (50, 5)] {
            census.add(&board_of(Size::new(side).unwrap(), |_| match percent() {
                roll if roll < black => Some(Color::Black),
                roll if roll < black + white => Some(Color::White),
                _ => None,
            }));
        }
    }
    assert_eq!(
        census,
        Census { overlines: 871, double_fours: 1014, double_threes: 324, checksum: 2_978_119_263 }
    );
}

#[test]
fn striped_boards_have_the_forbidden_points_that_they_had() {
    let mut census = Census::default();
    for (period, width) in [(3, 1), (4, 1), (5, 2), (6, 2), (7, 2), (9, 2)] {
        for (per_row, per_col) in [(0, 1), (1, 0), (1, 1), (1, 2), (2, 1)] {
            census.add(&board_of(Size::MAX, |point| {
                let phase = (per_row * point.row() + per_col * point.col()) % period;
                (phase < width).then_some(Color::Black)
            }));
        }
    }
    assert_eq!(
        census,
        Census { overlines: 0, double_fours: 626, double_threes: 4543, checksum: 2_242_868_737 }
    );
}
