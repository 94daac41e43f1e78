//! Prints the digest, on a target with an operating system.

fn main() {
    println!("{:016x}", prd_tables_conformance::conformance_digest());
}
