//! Events by topic. A topic is anything that has a key and a rising version, such as a game.

mod relay;
mod streams;
mod topics;

pub use relay::relay;
pub use streams::{Streams, TooManyStreams};
pub use topics::{Event, Subscription, Topics};
