//! A game as text, for playing from a terminal.

use std::fmt::{self, Display, Formatter};

use gomoku_records::Picture;
use gomoku_rules::referee::OpeningStep;

use super::{
    game::GameView,
    parts::{OfferKind, ResultView},
    words::{Opening, Reason, Status},
};
use crate::http::words::Color;

pub struct GameText<'a>(pub &'a GameView<'a>);

impl Display for GameText<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "Game {} ({})", self.0.id.0, self.0.position.rule())?;
        self.write(f, &self.picture().plain_text())
    }
}

impl GameText<'_> {
    pub fn picture(&self) -> Picture<'_> {
        let picture =
            Picture::new(&self.0.position).forbidden_points(self.0.status == Status::Playing);
        match self.0.opening_step.as_ref().map(|step| &step.due) {
            Some(OpeningStep::Place { zone, .. }) => picture.zone(*zone),
            Some(OpeningStep::Select { points, .. }) => picture.proposals(points),
            _ => picture,
        }
    }

    pub fn title(&self) -> String {
        format!("{} against {}", self.side(Color::Black), self.side(Color::White))
    }

    /// The players above `board`, and the news below it. It is for posting, so it has no id.
    pub fn around(&self, board: &str) -> String {
        fmt::from_fn(|f| self.write(f, board)).to_string()
    }

    fn write(&self, f: &mut Formatter<'_>, board: &str) -> fmt::Result {
        let game = self.0;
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
        writeln!(f, "\n{board}")?;
        self.news(f)
    }

    fn side(&self, color: Color) -> String {
        let (word, seat) = match color {
            Color::Black => ("Black", &self.0.black),
            Color::White => ("White", &self.0.white),
        };
        match seat.holder.display_name() {
            Some(name) => format!("{word} ({name})"),
            None if seat.open => format!("{word} (open seat)"),
            None => word.to_owned(),
        }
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
        for pass in game.passes.iter().filter(|pass| pass.after == game.moves.len()) {
            writeln!(f, "{} passed.", self.side(pass.color))?;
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
        match (&game.result, &game.opening_step, game.turn) {
            (Some(result), ..) => self.result(f, result),
            (_, Some(step), Some(_)) => {
                let color = if step.seat == game.black.seat { Color::Black } else { Color::White };
                if let Some(count) = game.declared {
                    writeln!(f, "Fifth stones to be proposed: {count}.")?;
                }
                writeln!(f, "{}: {}. That is {}.", title(game.opening), step.due, self.side(color))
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
            Reason::Recorded => ", as recorded",
        })?;
        result.line.iter().try_for_each(|point| write!(f, " {}", point.0))?;
        writeln!(f, ".")
    }
}

const fn title(opening: Opening) -> &'static str {
    match opening {
        Opening::Free => "Free",
        Opening::Swap2 => "Swap2",
        Opening::Swap => "Swap",
        Opening::Pro => "Pro",
        Opening::Rif => "RIF",
        Opening::Yamaguchi => "Yamaguchi",
        Opening::Soosyrv8 => "Soosyrv-8",
        Opening::Taraguchi10 => "Taraguchi-10",
    }
}
