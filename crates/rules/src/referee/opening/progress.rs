//! Takes a game through its opening's table.

use super::{
    Opening, OpeningStep, Zone,
    table::{self, COLORS, Row},
};
use crate::{
    Color, Point, Seat,
    referee::{Choice, Game, Play, Refusal},
};

/// How far an opening has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Progress {
    /// The rows that are left, beginning with the one that is `due`.
    rows: &'static [Row],
    pub due: Option<OpeningStep>,
    declared: Option<usize>,
    /// How many of the game's steps belong to the opening.
    pub steps_taken: usize,
}

impl Game {
    /// What the opening calls for, until it is over.
    #[must_use]
    pub const fn opening_step(&self) -> Option<OpeningStep> {
        self.opening.due
    }

    /// How many points black has to propose, or had to, once a seat has declared that.
    #[must_use]
    pub const fn declared(&self) -> Option<usize> {
        self.opening.declared
    }

    /// Every point that the next stone may go on: the legal moves, within the opening's zone.
    pub fn legal_points(&self) -> impl Iterator<Item = Point> {
        self.position.legal_moves().filter(|point| match self.opening.due {
            Some(OpeningStep::Place { zone, .. }) => zone.contains(self.position.size(), *point),
            Some(OpeningStep::Select { points, .. }) => points.contains(point),
            Some(OpeningStep::Choose { .. } | OpeningStep::Declare { .. }) => false,
            Some(OpeningStep::Propose { .. }) | None => true,
        })
    }

    pub(in crate::referee) fn begin_opening(&mut self, opening: Opening) {
        self.opening.rows = table::rows(opening);
        if let Some(&Row::Place(zone)) = self.opening.rows.first() {
            self.opening.due = Some(self.placing(self.seat_to_move(), zone));
        }
    }

    /// Applies `play` as the step that is `due`, and moves on to the next.
    pub(in crate::referee) fn take_opening_step(
        &mut self,
        due: OpeningStep,
        seat: Seat,
        play: Play,
    ) -> Result<(), Refusal> {
        if !due.is_answered_by(play) {
            return Err(Refusal::OpeningUnderway(due));
        }
        if seat != due.seat() {
            return Err(Refusal::NotYourTurn);
        }
        self.check_answer(due, play)?;
        if let Some(point) = play.stone() {
            self.position.play(point)?;
        }
        match play {
            Play::Choice(Choice::Take(Color::Black)) => self.black = seat,
            Play::Choice(Choice::Take(Color::White)) => self.black = !seat,
            Play::Declare(count) => self.opening.declared = Some(count),
            _ => {}
        }
        self.opening.rows = match (self.opening.rows, play) {
            ([Row::ChooseOr([.., other], branch), ..], _) if play == Play::Choice(*other) => branch,
            // A single candidate leaves nothing to select.
            ([_, Row::Select, rest @ ..], _) if play.stone().is_some() => rest,
            (rows, _) => &rows[1..],
        };
        self.opening.due = self.step_after(seat, play);
        self.opening.steps_taken += 1;
        Ok(())
    }

    fn check_answer(&self, due: OpeningStep, play: Play) -> Result<(), Refusal> {
        let size = self.position.size();
        match (due, play) {
            (OpeningStep::Place { zone, .. }, Play::Stone(point))
                if !zone.contains(size, point) =>
            {
                self.position.check(point)?;
                Err(Refusal::OutsideZone { point, zone, centre: size.centre() })
            }
            (OpeningStep::Declare { min, max, .. }, Play::Declare(count))
                if !(min..=max).contains(&count) =>
            {
                Err(Refusal::CountOutOfRange { min, max })
            }
            (OpeningStep::Propose { count, .. }, Play::Propose(points)) => {
                points.check(&self.position, count)
            }
            (OpeningStep::Select { points, .. }, Play::Select(point))
                if !points.contains(&point) =>
            {
                Err(Refusal::NotProposed(point, points))
            }
            _ => Ok(()),
        }
    }

    /// What the first of the rows that are left calls for, now that `last` has made `play`.
    fn step_after(&self, last: Seat, play: Play) -> Option<OpeningStep> {
        let mover = self.seat_to_move();
        Some(match *self.opening.rows.first()? {
            Row::Place(zone) => self.placing(mover, zone),
            Row::PlaceAnother(zone) => self.placing(last, zone),
            Row::Choose => OpeningStep::Choose { seat: !last, choices: COLORS },
            Row::ChooseOr(choices, _) => OpeningStep::Choose { seat: !last, choices },
            Row::Declare(max) => OpeningStep::Declare { seat: last, min: 1, max },
            Row::Propose(count) => OpeningStep::Propose { seat: mover, count },
            Row::ProposeDeclared => {
                let count = self.opening.declared.expect("every table declares before this row");
                OpeningStep::Propose { seat: mover, count }
            }
            Row::Select => {
                let Play::Propose(points) = play else {
                    unreachable!("every table proposes just before this row")
                };
                OpeningStep::Select { seat: !last, points }
            }
        })
    }

    fn placing(&self, seat: Seat, zone: Zone) -> OpeningStep {
        let later = self.opening.rows[1..].iter();
        let more = later.take_while(|row| matches!(row, Row::PlaceAnother(_))).count();
        OpeningStep::Place { seat, stones_left: 1 + more, zone }
    }
}
