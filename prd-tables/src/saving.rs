//! Serde: a `Chance` is its ppm, a `Prd` is `{ppm, misses}`, and a `Quota` is what it owes. A `Seed`
//! is text in readable formats, since JavaScript rounds a number that large.

use core::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::units::MILLION;
use crate::{Chance, Prd, Quota, Seed};

impl Serialize for Chance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.ppm)
    }
}

impl<'de> Deserialize<'de> for Chance {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(ReadableChance)
        } else {
            ppm(deserializer)
        }
    }
}

const PPM: Field<u32> = Field { name: "ppm", min: 0, max: MILLION };

fn ppm<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Chance, D::Error> {
    deserializer.deserialize_u32(PPM).map(Chance::from_ppm)
}

/// Reads the ppm that a save holds, or the text that a person writes.
struct ReadableChance;

impl Visitor<'_> for ReadableChance {
    type Value = Chance;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a chance such as \"25%\", or a whole number of ppm")
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Chance, E> {
        PPM.visit_u64(value).map(Chance::from_ppm)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Chance, E> {
        PPM.visit_i64(value).map(Chance::from_ppm)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Chance, E> {
        match text.parse() {
            // JSON saves the key of a map as text. From 1 to 100, that may be a percentage without its sign.
            Ok(ppm @ (0 | 101..)) => self.visit_u64(ppm),
            _ => text.parse().map_err(|error| E::custom(format_args!("{text:?}: {error}"))),
        }
    }
}

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_u64(self.get())
        }
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(ReadableSeed)
        } else {
            u64::deserialize(deserializer).map(Self::new)
        }
    }
}

/// Reads a seed as text or as a number.
struct ReadableSeed;

impl Visitor<'_> for ReadableSeed {
    type Value = Seed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a seed, which is a whole number from 0 to {}", u64::MAX)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Seed, E> {
        Ok(Seed::new(value))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Seed, E> {
        value
            .try_into()
            .map(Seed::new)
            .map_err(|_| E::invalid_value(Unexpected::Signed(value), &self))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Seed, E> {
        text.parse().map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Prd", expecting = "a counter with `ppm` and `misses`")]
struct Saved {
    #[serde(deserialize_with = "ppm")]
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
