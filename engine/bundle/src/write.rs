//! Gathers a bundle's files, and puts them in place.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use udftwin_host::{Error, Result, list_folder, read_text, write_atomically};
use udftwin_project::{Config, OriginalConfig, Udf};

use crate::checksums::{self, Checksums, is_litter, walk};
use crate::{
    CLASSES, CONFIG, CompiledWith, ENTRIES, FORMAT, KERNEL, LIBRARY, MANIFEST, Manifest, ORIGINAL, SOURCES,
    SPEC, TOOLS, VERDICT, cubin_name, this_target,
};

/// A bundle that is yet to be written. Texts are read as they are added, so a later edit does not get in.
pub struct Contents {
    manifest: Manifest,
    config: Config,
    texts: BTreeMap<String, String>,
    copies: BTreeMap<String, PathBuf>,
}

/// Fails unless writing a bundle there would replace nothing but a bundle.
pub fn check_destination(folder: &Path) -> Result<()> {
    if folder.exists()
        && Manifest::read(folder).is_err()
        && !list_folder(folder)?.iter().all(|entry| is_litter(entry))
    {
        return Err(Error::in_file(
            folder,
            "this folder has other files; give a new or empty one, or a bundle to replace",
        ));
    }
    Ok(())
}

impl Contents {
    pub fn new(udf: &Udf, spec_file: &Path, library: &Path) -> Result<Self> {
        let (name, udftwin) = (udf.name.clone(), env!("CARGO_PKG_VERSION").into());
        let manifest =
            Manifest { format: FORMAT, name, udftwin, target: this_target(), closed: false, compiled: None };
        let mut config = Config::new(udf.config.signature());
        (config.domain, config.bench) = (udf.config.domain.clone(), udf.config.bench.clone());
        let (texts, copies) =
            ([(SPEC.into(), read_text(spec_file)?)].into(), [(LIBRARY.into(), library.into())].into());
        Ok(Self { manifest, config, texts, copies })
    }

    pub fn add_kernel(&mut self, text: String) {
        self.texts.insert(KERNEL.into(), text);
    }

    pub fn add_cubin(&mut self, source_digest: &str, arch: u32, file: PathBuf) {
        self.copies.insert(cubin_name(source_digest, arch), file);
    }

    /// Returns whether `path` had any file.
    fn add_tree(&mut self, path: &Path, name: &str) -> Result<bool> {
        let before = self.copies.len();
        walk(path, name, &mut |file, name| {
            self.copies.insert(name.into(), file.into());
            Ok(())
        })?;
        Ok(self.copies.len() > before)
    }

    /// Its sources, jars and libraries, and none of the paths that they have here.
    pub fn add_original(&mut self, original: &OriginalConfig, folder: &Path) -> Result<()> {
        let (files, file_name) = (original.files(folder)?, |path: &Path| {
            path.file_name().unwrap_or_default().display().to_string()
        });
        let mut sources = Vec::new();
        for (file, text) in files.sources {
            let name = format!("{SOURCES}/{}", file_name(&file));
            sources.push(name.clone().into());
            self.texts.insert(name, text);
        }
        let mut add_all = |entries: &[PathBuf], kind: &str| {
            let mut names = Vec::new();
            for (at, entry) in entries.iter().enumerate() {
                // Two entries may have one name.
                let name = format!("{ORIGINAL}/{kind}/{at}/{}", file_name(entry));
                names.extend(self.add_tree(entry, &name)?.then(|| name.into()));
            }
            Ok::<_, Error>(names)
        };
        let (jars, classpath) = (add_all(&files.jars, "jars")?, add_all(&files.classpath, "classpath")?);
        self.config.original = Some(OriginalConfig {
            sources,
            jars,
            classpath,
            copied_from: BTreeMap::new(),
            ..original.clone()
        });
        Ok(())
    }

    /// `classes` has a folder for each hash of sources, and `tools` the jars that the worker needs.
    pub fn add_compiled(
        &mut self,
        with: CompiledWith,
        classes: &BTreeMap<String, PathBuf>,
        tools: &Path,
    ) -> Result<()> {
        self.manifest.compiled = Some(with);
        for (key, folder) in classes {
            self.add_tree(folder, &format!("{CLASSES}/{key}"))?;
        }
        self.add_tree(tools, TOOLS).map(drop)
    }

    /// Returns the bytes written. Files of the user's beside an earlier bundle stay.
    pub fn write(mut self, folder: &Path, closed: bool, verdict: String) -> Result<u64> {
        check_destination(folder)?;
        let manifest = toml::to_string(&Manifest { closed, ..self.manifest }).expect("a manifest is TOML");
        let texts = [(MANIFEST, manifest), (CONFIG, self.config.to_plain_text()), (VERDICT, verdict)];
        self.texts.extend(texts.map(|(name, text)| (name.into(), text)));

        fs::create_dir_all(folder).map_err(Error::io(folder))?;
        let staging = tempfile::tempdir_in(folder).map_err(Error::io(folder))?;
        let (new, mut bytes) = (staging.path().join("new"), 0);
        for (name, text) in &self.texts {
            write_atomically(&new.join(name), text)?;
            bytes += text.len() as u64;
        }
        for (name, file) in &self.copies {
            let copy = new.join(name);
            fs::create_dir_all(copy.parent().unwrap_or(&new)).map_err(Error::io(&copy))?;
            bytes += fs::copy(file, &copy).map_err(Error::io(file))?;
        }
        write_atomically(&new.join(checksums::FILE), Checksums::of(&new)?.to_string())?;

        for entry in ENTRIES.into_iter().chain([checksums::FILE]) {
            let place = folder.join(entry);
            for (from, to) in [(&place, &staging.path().join(entry)), (&new.join(entry), &place)] {
                if from.exists() {
                    fs::rename(from, to).map_err(Error::io(&place))?;
                }
            }
        }
        Ok(bytes)
    }
}
