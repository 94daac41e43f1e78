#[derive(clap::Args)]
pub struct ImportArgs {}

pub fn run(_: &ImportArgs) -> anyhow::Result<super::Printout> {
    todo!()
}
