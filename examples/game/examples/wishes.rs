//! Makes ten wishes for a player who is kept in the file that the first argument names. Run it again,
//! and their pity carries on.

#[path = "../src/tables.rs"]
mod tables;

use std::collections::BTreeMap;
use std::error::Error;
use std::{env, fs};

use prd_tables::Seed;

/// It holds no odds, so it survives a balance patch.
#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Save {
    wishes: u32,
    memory: BTreeMap<String, u32>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("name a file to save in, such as player.ron")?;
    let mut save: Save = if fs::exists(&path)? {
        ron::from_str(&fs::read_to_string(&path)?)?
    } else {
        Save::default()
    };
    for _ in 0..10 {
        save.wishes += 1;
        let bits = Seed::new(42).bits([0, 0, save.wishes, 0]);
        tables::BANNER.roll(&mut save.memory, bits, |prize, _| {
            println!("wish {}: {}", save.wishes, prize.name());
        });
    }
    Ok(fs::write(path, ron::to_string(&save)?)?)
}
