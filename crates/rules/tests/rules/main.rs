//! The rules, stated on drawn boards and short games.
#![allow(clippy::unwrap_used)]

mod clocks;
mod games;
mod lines;
mod names;
mod notation;
mod passes;
mod positions;
mod referee;
mod released;
mod renju;
mod swap2;
mod symmetry;

use gomoku_rules::*;

fn point(text: &str) -> Point {
    text.parse().unwrap()
}

/// A board of size 15 drawn from its top left corner, and the point marked `*`.
fn drawn(rows: &[&str]) -> (Board, Point) {
    let mut board = Board::new(Size::default());
    let mut marked = None;
    for (line, row) in rows.iter().zip((1..=15).rev()) {
        for (symbol, col) in line.chars().zip(1..) {
            let point = Point::new(row, col).unwrap();
            match symbol {
                'X' => board.set(point, Some(Color::Black)),
                'O' => board.set(point, Some(Color::White)),
                '*' => marked = Some(point),
                _ => {}
            }
        }
    }
    (board, marked.unwrap())
}

fn played(rule: Rule, size: u8, moves: &str) -> Position {
    let mut position = Position::new(rule, Size::new(size).unwrap());
    for point in parse_points(moves).unwrap() {
        position.play(point).unwrap();
    }
    position
}

fn second(seconds: i64) -> Timestamp {
    Timestamp::from_millis(seconds * 1000)
}

fn stone(text: &str) -> Action {
    Action::Play(Play::Stone(point(text)))
}

/// A game that began at second 0, with `moves` played at once by whichever seat was to act.
fn game(terms: Terms, moves: &str) -> Game {
    let mut game = Game::new(played(Rule::Freestyle, 15, ""), terms).unwrap();
    game.begin(second(0));
    for text in moves.split_whitespace() {
        game.act(game.seat_to_act(), stone(text), second(0)).unwrap();
    }
    game
}
