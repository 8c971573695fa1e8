//! A game as text, for playing from a terminal.

use std::fmt::{self, Display, Formatter};

use gomoku_rules::Point;

use super::wire::{
    game::GameView,
    parts::{OfferKind, ResultView, SeatView},
    words::{Color, Reason, Status},
};

pub struct Drawing<'a>(pub &'a GameView<'a>);

impl Display for Drawing<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let game = self.0;
        writeln!(f, "Game {} ({})", game.id.0, gomoku_rules::Rule::from(game.rule))?;
        for (color, stone, left_ms) in [
            (Color::Black, 'X', game.clock.as_ref().map(|clock| clock.black_ms)),
            (Color::White, 'O', game.clock.as_ref().map(|clock| clock.white_ms)),
        ] {
            write!(f, "{stone} {}", self.side(color))?;
            if let Some(seconds) = left_ms.map(|ms| ms / 1000) {
                write!(f, "  {}:{:02}", seconds / 60, seconds % 60)?;
            }
            writeln!(f)?;
        }
        writeln!(f)?;
        self.board(f)?;
        writeln!(f)?;
        self.news(f)
    }
}

impl Drawing<'_> {
    fn side(&self, color: Color) -> String {
        let (word, seat) = match color {
            Color::Black => ("Black", &self.0.black),
            Color::White => ("White", &self.0.white),
        };
        match seat {
            SeatView { name: Some(name), .. } => format!("{word} ({name})"),
            SeatView { ai_level: Some(level), .. } => format!("{word} (AI level {level})"),
            SeatView { open: true, .. } => format!("{word} (open seat)"),
            _ => word.to_owned(),
        }
    }

    /// The last move is in brackets, and a forbidden point is `!`.
    fn board(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let game = self.0;
        let letters: String =
            ('a'..='z').take(game.size.into()).flat_map(|letter| [' ', letter]).collect();
        let is_last = |row, col| {
            game.last_move.as_ref().is_some_and(|last| (last.row, last.col) == (row, col))
        };
        let is_forbidden =
            |row, col| game.forbidden.iter().any(|foul| Some(foul.point.0) == Point::new(row, col));

        writeln!(f, "   {letters}")?;
        for (row, stones) in (1..=game.size).zip(&game.board).rev() {
            let gap = |col| {
                if is_last(row, col) {
                    '('
                } else if is_last(row, col - 1) {
                    ')'
                } else {
                    ' '
                }
            };
            write!(f, "{row:2} ")?;
            for (col, stone) in (1..).zip(stones.chars()) {
                write!(f, "{}{}", gap(col), if is_forbidden(row, col) { '!' } else { stone })?;
            }
            writeln!(f, "{} {row}", gap(game.size + 1))?;
        }
        writeln!(f, "   {letters}")
    }

    fn news(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let game = self.0;
        if let Some(last) = &game.last_move {
            writeln!(
                f,
                "Move {}: {} played {}.",
                game.moves.len(),
                self.side(last.color),
                last.point.0
            )?;
        }
        game.warnings.iter().try_for_each(|warning| writeln!(f, "{warning}"))?;
        if let Some(offer) = &game.offer {
            let wish =
                if offer.kind == OfferKind::Draw { "offers a draw" } else { "asks for an undo" };
            writeln!(f, "{} {wish}.", self.side(offer.by))?;
        }
        if !game.forbidden.is_empty() {
            writeln!(f, "Black may not play the points marked !.")?;
        }
        match (&game.result, &game.swap2, game.turn) {
            (Some(result), ..) => self.result(f, result),
            (_, Some(swap2), Some(_)) => {
                let color = if swap2.seat == game.black.seat { Color::Black } else { Color::White };
                writeln!(f, "Swap2: {}. That is {}.", swap2.due, self.side(color))
            }
            (.., Some(turn)) => writeln!(f, "{} to move.", self.side(turn)),
            _ if game.status == Status::Waiting => writeln!(f, "Waiting for a player to join."),
            _ => writeln!(f, "The game was aborted."),
        }
    }

    fn result(&self, f: &mut Formatter<'_>, result: &ResultView<'_>) -> fmt::Result {
        match result.winner {
            Some(winner) => write!(f, "{} wins", self.side(winner))?,
            None => write!(f, "A draw")?,
        }
        f.write_str(match result.reason {
            Reason::Five => " with",
            Reason::NoMoves => ", with no legal point left",
            Reason::Resignation => " by resignation",
            Reason::Agreement => " by agreement",
            Reason::Timeout => " on time",
        })?;
        result.line.iter().try_for_each(|point| write!(f, " {}", point.0))?;
        writeln!(f, ".")
    }
}
