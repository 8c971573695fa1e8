//! Everything that changes a game.

use super::{
    Deadlines, Game, Offer, OfferKind, Outcome, Phase, Play, Reason, Refusal, Seat, Step, Timestamp,
};
use crate::Verdict;

/// What a seat can do to a [`Game`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Takes the turn. This clears any offer.
    Play(Play),
    /// Takes back this many moves or passes without asking.
    Undo(usize),
    /// Makes an offer, or accepts the same offer from the other seat.
    Offer(OfferKind),
    /// Declines or withdraws the open offer.
    Decline,
    /// Gives up.
    Resign,
    /// Calls off a game in which a seat has yet to act.
    Abort,
}

impl Game {
    /// Starts a waiting game. Any other game is left as it is.
    pub fn begin(&mut self, now: Timestamp) {
        if self.phase == Phase::Waiting {
            self.begin_turn(now);
        }
    }

    /// Checks that the game is on.
    ///
    /// # Errors
    /// [`Refusal::NotStarted`] or [`Refusal::Over`].
    pub const fn ensure_playing(&self) -> Result<(), Refusal> {
        match self.phase {
            Phase::Playing { .. } => Ok(()),
            Phase::Waiting => Err(Refusal::NotStarted),
            Phase::Over(_) | Phase::Aborted => Err(Refusal::Over),
        }
    }

    /// Applies `action` as of `now`. Nothing is allowed once the deadline has passed, so a late five
    /// does not win; [`check_deadline`](Self::check_deadline) records that result.
    ///
    /// # Errors
    /// [`Refusal`] names the broken rule; the game is left as it was.
    pub fn act(&mut self, seat: Seat, action: Action, now: Timestamp) -> Result<(), Refusal> {
        if (self.phase, action) != (Phase::Waiting, Action::Abort) {
            self.ensure_playing()?;
        }
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            return Err(Refusal::Over);
        }
        match action {
            Action::Play(play) => self.play(seat, play, now)?,
            Action::Undo(plies) => self.undo(plies, now)?,
            Action::Offer(kind) => self.make_offer(Offer { by: seat, kind }, now)?,
            Action::Decline if self.offer().is_none() => return Err(Refusal::NoOffer),
            Action::Decline => self.set_offer(None),
            Action::Resign => self.end(Some(!seat), Reason::Resignation, now),
            Action::Abort if self.underway_after.is_some() => {
                return Err(Refusal::TooLateToAbort);
            }
            Action::Abort => self.phase = Phase::Aborted,
        }
        Ok(())
    }

    /// Ends the game by an arbiter's decision. No `winner` is a draw.
    ///
    /// # Errors
    /// If it is not being played.
    pub fn adjudicate(&mut self, winner: Option<Seat>, now: Timestamp) -> Result<(), Refusal> {
        self.ensure_playing()?;
        self.end(winner, Reason::Recorded, now);
        Ok(())
    }

    /// Aborts the game by an arbiter's decision, however far it has come.
    ///
    /// # Errors
    /// [`Refusal::Over`] if it has ended.
    pub const fn annul(&mut self) -> Result<(), Refusal> {
        match self.phase {
            Phase::Waiting | Phase::Playing { .. } => self.phase = Phase::Aborted,
            Phase::Over(_) | Phase::Aborted => return Err(Refusal::Over),
        }
        Ok(())
    }

    fn play(&mut self, seat: Seat, play: Play, now: Timestamp) -> Result<(), Refusal> {
        self.push(Step { seat, play, at: now, took: self.turn_length(now) })?;
        self.begin_turn(now);
        match self.position.verdict() {
            Some(Verdict::Five { .. }) => self.end(Some(seat), Reason::Five, now),
            Some(Verdict::NoMoves) => self.end(None, Reason::of_draw(&self.position), now),
            None => {}
        }
        Ok(())
    }

    pub(super) fn push(&mut self, step: Step) -> Result<(), Refusal> {
        let Step { seat, play, .. } = step;
        match (self.opening.due, play) {
            (Some(due), _) => self.take_opening_step(due, seat, play)?,
            (None, Play::Stone(_) | Play::Pass) if seat != self.seat_to_move() => {
                return Err(Refusal::NotYourTurn);
            }
            (None, Play::Stone(point)) => self.position.play(point)?,
            (None, Play::Pass) => self.position.pass()?,
            (None, _) => return Err(Refusal::NoChoiceDue),
        }
        self.steps.push(step);
        if seat != self.steps[0].seat {
            self.underway_after.get_or_insert(self.steps.len());
        }
        Ok(())
    }

    fn ensure_undoable(&self, plies: usize) -> Result<(), Refusal> {
        let available = self.undoable().len();
        match self.opening.due {
            Some(due) => Err(Refusal::OpeningUnderway(due)),
            None if (1..=available).contains(&plies) => Ok(()),
            None => Err(Refusal::NothingToUndo { available }),
        }
    }

    fn undo(&mut self, plies: usize, now: Timestamp) -> Result<(), Refusal> {
        self.ensure_undoable(plies)?;
        for _ in 0..plies {
            self.steps.pop();
            if self.position.undo_pass().is_none() {
                self.position.undo();
            }
        }
        if self.underway_after > Some(self.steps.len()) {
            let is_timed =
                self.terms.time_control.is_some() || self.deadlines != Deadlines::default();
            self.underway_after = is_timed.then_some(self.steps.len());
        }
        self.begin_turn(now);
        Ok(())
    }

    fn make_offer(&mut self, offer: Offer, now: Timestamp) -> Result<(), Refusal> {
        match (self.offer().filter(|open| open.by != offer.by), offer.kind) {
            (Some(open), kind) if open.kind != kind => {
                return Err(Refusal::OfferMismatch(open.kind));
            }
            (Some(_), OfferKind::Draw) => self.end(None, Reason::Agreement, now),
            (Some(_), OfferKind::Undo(plies)) => self.undo(plies, now)?,
            (None, OfferKind::Draw) => self.set_offer(Some(offer)),
            (None, OfferKind::Undo(plies)) => {
                self.ensure_undoable(plies)?;
                self.set_offer(Some(offer));
            }
        }
        Ok(())
    }

    fn set_offer(&mut self, new: Option<Offer>) {
        if let Phase::Playing { offer, .. } = &mut self.phase {
            *offer = new;
        }
    }

    fn begin_turn(&mut self, now: Timestamp) {
        self.phase = Phase::Playing { since: now, offer: None };
    }

    fn end(&mut self, winner: Option<Seat>, reason: Reason, now: Timestamp) {
        self.phase = Phase::Over(Outcome { winner, reason, last_turn: self.turn_length(now) });
    }
}
