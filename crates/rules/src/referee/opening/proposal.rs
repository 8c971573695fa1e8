use std::{fmt, ops::Deref};

use crate::{Point, Position, Size, Symmetries, referee::Refusal};

/// Black's candidates for the next stone, in the order given. It derefs to a slice of them.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proposal {
    /// Inline, so that a play can be copied. The spare places all hold the same filler.
    points: [Point; Self::MAX],
    len: u8,
}

impl Proposal {
    /// The most points that any opening calls for.
    pub const MAX: usize = 12;

    /// These points. The game checks them when they are played.
    ///
    /// # Errors
    /// [`Refusal::TooManyPoints`] if there are more than [`MAX`](Self::MAX).
    pub fn new(given: &[Point]) -> Result<Self, Refusal> {
        let len = u8::try_from(given.len()).or(Err(Refusal::TooManyPoints))?;
        let mut points = [Size::MIN.centre(); Self::MAX];
        points.get_mut(..given.len()).ok_or(Refusal::TooManyPoints)?.copy_from_slice(given);
        Ok(Self { points, len })
    }

    /// Checks that there are `count` points, all legal and no two the same or symmetric.
    pub(super) fn check(&self, position: &Position, count: usize) -> Result<(), Refusal> {
        if self.len() != count {
            return Err(Refusal::WrongPointCount { given: self.len(), count });
        }
        let symmetries = Symmetries::of(position.board());
        for (index, &point) in self.iter().enumerate() {
            position.check(point)?;
            let earlier = &self[..index];
            if earlier.contains(&point) {
                return Err(Refusal::RepeatedPoint(point));
            }
            if let Some(twin) = symmetries.twins(point).find(|twin| earlier.contains(twin)) {
                return Err(Refusal::SymmetricPoints(twin, point));
            }
        }
        Ok(())
    }
}

impl Deref for Proposal {
    type Target = [Point];

    fn deref(&self) -> &[Point] {
        &self.points[..self.len.into()]
    }
}

/// The points, with spaces between them.
impl fmt::Display for Proposal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points: Vec<_> = self.iter().map(Point::to_string).collect();
        f.write_str(&points.join(" "))
    }
}

impl fmt::Debug for Proposal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
