use prd_tables::{Dice, dice};

macro_rules! forwarded {
    ($roll:expr) => {
        dice!($roll)
    };
}

const UNFINISHED: Dice = dice!("x20+");
const AMBIGUOUS: Dice = dice!("6d10>=8");
const ENDLESS: Dice = forwarded!("d1!");
const TOO_MANY_ROWS: Dice = dice!("d1000000");
const TOO_MUCH_WORK: Dice = dice!("d2000/d2000");

fn main() {}
