//! A whole number whose range is stated once, for parsing, for errors and for the OpenAPI document.

use std::fmt::Display;

use serde::{Deserialize, Deserializer, de::Error};
use serde_json::{Number, Value};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{KnownFormat, ObjectBuilder, RefOr, Schema, SchemaFormat, Type},
};

/// Name each range with a type alias, as utoipa's derives cannot read constant arguments.
#[derive(Debug, Clone, Copy)]
pub struct Bounded<T, const MIN: u64, const MAX: u64>(T);

impl<T: TryFrom<u64>, const MIN: u64, const MAX: u64> Bounded<T, MIN, MAX> {
    pub fn get(self) -> T {
        self.0
    }

    fn check<E: Error>(number: Option<u64>, as_sent: &dyn Display) -> Result<Self, E> {
        if let Some(number) = number
            && (MIN..=MAX).contains(&number)
            && let Ok(number) = T::try_from(number)
        {
            return Ok(Self(number));
        }
        Err(E::custom(format!("{as_sent} is not a whole number from {MIN} to {MAX}")))
    }
}

/// Reads a JSON number. For a query string, use [`digits`].
impl<'de, T: TryFrom<u64>, const MIN: u64, const MAX: u64> Deserialize<'de>
    for Bounded<T, MIN, MAX>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        Self::check(value.as_number().and_then(whole), &value)
    }
}

pub fn digits<'de, D: Deserializer<'de>, T: TryFrom<u64>, const MIN: u64, const MAX: u64>(
    deserializer: D,
) -> Result<Option<Bounded<T, MIN, MAX>>, D::Error> {
    let text = String::deserialize(deserializer)?;
    Bounded::check(text.trim().parse().ok(), &format_args!("{text:?}")).map(Some)
}

/// Some languages write 8 as `8.0`.
pub fn whole(number: &Number) -> Option<u64> {
    number.as_u64().or_else(|| number.to_string().strip_suffix(".0")?.parse().ok())
}

impl<T, const MIN: u64, const MAX: u64> PartialSchema for Bounded<T, MIN, MAX> {
    fn schema() -> RefOr<Schema> {
        let format = if size_of::<T>() < 8 { KnownFormat::Int32 } else { KnownFormat::Int64 };
        ObjectBuilder::new()
            .schema_type(Type::Integer)
            .format(Some(SchemaFormat::KnownFormat(format)))
            .minimum(Some(MIN))
            // A larger bound is the format's own, and code generators would round it.
            .maximum(u32::try_from(MAX).ok())
            .into()
    }
}

impl<T, const MIN: u64, const MAX: u64> ToSchema for Bounded<T, MIN, MAX> {}
