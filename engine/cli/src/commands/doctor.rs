use serde_json::{Map, json};
use udftwin_cuda::Nvrtc;
use udftwin_host::{Result, Tool, cache};
use udftwin_jvm::{Jdk, Spark, SparkLine, tools_folder};

use crate::output::say;
use crate::session::Session;
use crate::status::Status;

fn describe(tool: Result<Tool>) -> Result<String> {
    let tool = tool?;
    Ok(format!("{} at {}", tool.version()?, tool.path().display()))
}

fn spark(line: SparkLine) -> Result<String> {
    match Spark::find(line)? {
        Some(spark) => Ok(format!("{} in {}", spark.version, spark.jars.display())),
        None => {
            Spark::maven(line).map(|maven| format!("{} will fetch it on first use", maven.path().display()))
        }
    }
}

fn java_tools() -> Result<String> {
    let folder = tools_folder()?;
    Ok(if folder.is_dir() {
        format!("in {}", folder.display())
    } else {
        "they will be fetched on first use".into()
    })
}

pub fn run(session: &Session) -> Status {
    let gpu = udftwin_paths::gpu();
    let nvrtc = Nvrtc::find(gpu.as_ref().ok().map(|gpu| gpu.driver_major));
    let findings = [
        (
            "JDK",
            "gen, jvm",
            Jdk::find().map(|jdk| format!("{} at {}", jdk.version, jdk.java.path().display())),
        ),
        ("Spark", "gen, jvm", spark(SparkLine::V4)),
        ("Spark 3.5", "gen --spark 3.5", spark(SparkLine::V3_5)),
        ("JaCoCo, PIT", "gen, jvm", java_tools()),
        ("rustc", "cpu", udftwin_cpu::cargo().and_then(|_| describe(Tool::find("rustc", "install Rust")))),
        ("C++ compiler", "emulator", describe(udftwin_cuda::compiler())),
        ("NVRTC", "gpu", nvrtc.map(|nvrtc| format!("{}.{}", nvrtc.version.0, nvrtc.version.1))),
        (
            "GPU",
            "gpu",
            gpu.map(|gpu| format!("{}, sm_{}, driver for CUDA {}", gpu.name, gpu.arch, gpu.driver_major)),
        ),
        ("cache", "builds", cache::root().map(|root| root.display().to_string())),
    ];
    let mut tools = Map::new();
    for (name, needed_for, finding) in findings {
        let found = finding.is_ok();
        let detail = finding.unwrap_or_else(|why| why.to_string());
        match (session.json, found) {
            (true, _) => drop(tools.insert(name.into(), json!({"found": found, "detail": detail}))),
            (_, true) => say!("{name:12}  found    {detail}"),
            (_, false) => say!("{name:12}  missing  needed for {needed_for}: {detail}"),
        }
    }
    if session.json {
        say!("{}", json!({"udfs": [], "tools": tools}));
    }
    Status::Success
}
