//! Serde: a `Chance` is its ppm, a `Prd` is `{ppm, misses}`, and a `Quota` is what it owes.

use core::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::units::MILLION;
use crate::{Chance, Prd, Quota};

impl Serialize for Chance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.ppm)
    }
}

impl<'de> Deserialize<'de> for Chance {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ppm = Field { name: "ppm", min: 0, max: MILLION };
        deserializer.deserialize_u32(ppm).map(Self::from_ppm)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Prd", expecting = "a counter with `ppm` and `misses`")]
struct Saved {
    ppm: Chance,
    #[serde(deserialize_with = "misses")]
    misses: u32,
}

fn misses<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    deserializer.deserialize_u32(Field { name: "misses", min: 0, max: u32::MAX })
}

impl Serialize for Prd {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (ppm, misses) = (self.chance(), self.misses());
        Saved { ppm, misses }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Prd {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { ppm, misses } = Saved::deserialize(deserializer)?;
        Self::restore(ppm, misses).ok_or_else(|| {
            let most = ppm.guaranteed_by().map_or(0, |attempt| attempt - 1);
            D::Error::custom(format_args!(
                "`misses` is {misses}, but a counter at {ppm} holds at most {most}"
            ))
        })
    }
}

impl Serialize for Quota {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i32(self.owed())
    }
}

impl<'de> Deserialize<'de> for Quota {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let max = MILLION as i32 - 1;
        let owed = deserializer.deserialize_i32(Field { name: "owed", min: -max, max })?;
        Ok(Self { owed })
    }
}

/// Reads an integer, naming the field in every error.
struct Field<T> {
    name: &'static str,
    min: T,
    max: T,
}

impl<T: TryFrom<i128> + PartialOrd + fmt::Display> Field<T> {
    fn check<E: Error>(self, value: i128, found: Unexpected<'_>) -> Result<T, E> {
        let value =
            T::try_from(value).ok().filter(|value| (&self.min..=&self.max).contains(&value));
        value.ok_or_else(|| E::invalid_value(found, &self))
    }
}

impl<T: TryFrom<i128> + PartialOrd + fmt::Display> Visitor<'_> for Field<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`, a whole number from {} to {}", self.name, self.min, self.max)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<T, E> {
        self.check(value.into(), Unexpected::Unsigned(value))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<T, E> {
        self.check(value.into(), Unexpected::Signed(value))
    }
}
