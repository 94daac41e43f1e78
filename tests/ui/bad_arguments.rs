use prd_tables::{dice, prd_table};

prd_table!(5);

fn main() {
    let _ = dice!();
    let _ = dice!(2d6);
    let _ = dice!("d6", "d8");
    let _ = dice!("d6"x);
}
