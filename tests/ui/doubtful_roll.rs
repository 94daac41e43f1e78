const TABLE: prd_tables::Dice = prd_tables::dice!("d66");

fn main() {}
