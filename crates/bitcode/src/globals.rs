//! The records of variables, functions, aliases and ifuncs.

use landfall_ir::*;

use crate::attributes::{self, AttributeList};
use crate::codes::{self, module};
use crate::constants::Slot;
use crate::fields::Fields;
use crate::module::Tables;

/// What the records refer to.
pub struct Context<'a> {
    pub m: &'a Module,
    pub tables: &'a Tables,
    pub strings: &'a [u8],
    pub sections: &'a [Name],
    pub strategies: &'a [Name],
    pub comdats: &'a [Comdat],
    /// `None` in the first pass, when constants are not known yet: they need the globals.
    pub values: Option<&'a [Slot]>,
}

/// A name in the table of strings. An empty one is none.
pub fn name(m: &Module, strings: &[u8], fields: &mut Fields) -> Result<Option<Name>> {
    let (start, length) = (fields.optional() as usize, fields.optional() as usize);
    match strings.get(start..).and_then(|rest| rest.get(..length)).filter(|name| !name.contains(&0)) {
        Some(name) => Ok((length > 0).then(|| m.name(name))),
        None => Err(fields.corrupt("a name is not in the table of strings")),
    }
}

impl Context<'_> {
    /// Fills in a global from the fields after its name, and gives its personality if it has one.
    pub fn read(&self, code: u64, mut fields: Fields, data: &mut GlobalData) -> Result<Option<Value>> {
        match code {
            module::FUNCTION => self.function(&mut fields, data),
            module::VARIABLE => self.variable(&mut fields, data).map(|()| None),
            _ => self.alias(code == module::ALIAS, &mut fields, data).map(|()| None),
        }
    }

    fn constant(&self, fields: &Fields, id: Option<u64>) -> Result<Option<Value>> {
        let lookup = |id| self.values.map_or(Ok(Value::NONE), |values| Ok(fields.entry(values, id, "constant")?.value));
        id.map(lookup).transpose()
    }

    /// By its id plus one.
    fn optional_constant(&self, fields: &mut Fields) -> Result<Option<Value>> {
        let id = fields.optional().checked_sub(1);
        self.constant(fields, id)
    }

    fn attributes(&self, fields: &mut Fields) -> Result<Option<&AttributeList>> {
        fields.optional_index(&self.tables.attribute_lists, "list of attributes")
    }

    fn placement(&self, fields: &mut Fields, data: &mut GlobalData) -> Result<()> {
        data.align = fields.alignment()?;
        data.section = fields.optional_index(self.sections, "section")?.copied();
        data.visibility = visibility(fields)?;
        Ok(())
    }

    fn export(&self, fields: &mut Fields, data: &mut GlobalData) -> Result<()> {
        data.dll_storage = dll_storage(fields)?;
        data.comdat = fields.optional_index(self.comdats, "comdat")?.copied();
        Ok(())
    }

    fn variable(&self, fields: &mut Fields, data: &mut GlobalData) -> Result<()> {
        const SANITIZERS: [&str; 4] =
            ["no_sanitize_address", "no_sanitize_hwaddress", "sanitize_memtag", "sanitize_address_dyninit"];
        let (ty, flags) = (self.tables.types.value(fields)?, fields.number()?);
        data.address_space = fields.address_space(flags >> 2)?;
        let initializer = self.optional_constant(fields)?;
        data.linkage = linkage(fields)?;
        self.placement(fields, data)?;
        data.thread_local = thread_local(fields)?;
        data.unnamed_addr = unnamed_addr(fields)?;
        let externally_initialized = fields.optional() != 0;
        self.export(fields, data)?;
        let attrs = self.attributes(fields)?.map_or(Attrs::EMPTY, AttributeList::function);
        dso_local(fields, data);
        data.partition = name(self.m, self.strings, fields)?;
        let sanitizers = fields.optional();
        let model = fields.optional_index(&["tiny", "small", "kernel", "medium", "large"], "code model")?;
        let model = model.map(|model| format!("code_model \"{model}\""));
        let sanitizers = (0..).zip(SANITIZERS).filter(|(bit, _)| sanitizers >> bit & 1 != 0).map(|(_, word)| word);
        let clauses = model.as_deref().into_iter().chain(sanitizers).map(|word| self.m.name(word.as_bytes())).collect();
        let constant = flags & 1 != 0;
        data.kind =
            GlobalKind::Variable(Variable { ty, constant, initializer, externally_initialized, attrs, clauses });
        Ok(())
    }

    fn function(&self, fields: &mut Fields, data: &mut GlobalData) -> Result<Option<Value>> {
        let (ty, function_type) = self.tables.types.function(self.m, fields)?;
        let (conv, defined) = (codes::convention(fields.number()?), fields.number()? == 0);
        data.linkage = linkage(fields)?;
        let signature = attributes::signature(self.attributes(fields)?, ty, conv, function_type.params.len());
        self.placement(fields, data)?;
        let gc = fields.optional_index(self.strategies, "GC strategy")?.copied();
        data.unnamed_addr = unnamed_addr(fields)?;
        let prologue = self.optional_constant(fields)?;
        self.export(fields, data)?;
        let (prefix, personality) = (self.optional_constant(fields)?, self.optional_constant(fields)?);
        dso_local(fields, data);
        let space = fields.optional();
        data.address_space = fields.address_space(space)?;
        data.partition = name(self.m, self.strings, fields)?;
        data.kind = GlobalKind::Function(FunctionHeader {
            signature: self.m.signature(&signature),
            defined,
            gc,
            prefix,
            prologue,
        });
        Ok(personality)
    }

    fn alias(&self, is_alias: bool, fields: &mut Fields, data: &mut GlobalData) -> Result<()> {
        let (ty, space, id) = (self.tables.types.any(fields)?, fields.number()?, fields.number()?);
        data.address_space = fields.address_space(space)?;
        let target = self.constant(fields, Some(id))?.unwrap_or_default();
        data.linkage = linkage(fields)?;
        data.visibility = visibility(fields)?;
        if is_alias {
            data.dll_storage = dll_storage(fields)?;
            data.thread_local = thread_local(fields)?;
            data.unnamed_addr = unnamed_addr(fields)?;
        }
        dso_local(fields, data);
        data.partition = name(self.m, self.strings, fields)?;
        data.kind =
            if is_alias { GlobalKind::Alias { ty, target } } else { GlobalKind::IFunc { ty, resolver: target } };
        Ok(())
    }
}

fn linkage(fields: &mut Fields) -> Result<Linkage> {
    Ok(match fields.number()? {
        0 => Linkage::External,
        2 => Linkage::Appending,
        3 => Linkage::Internal,
        7 => Linkage::ExternWeak,
        8 => Linkage::Common,
        9 => Linkage::Private,
        12 => Linkage::AvailableExternally,
        16 => Linkage::Weak,
        17 => Linkage::WeakOdr,
        18 => Linkage::LinkOnce,
        19 => Linkage::LinkOnceOdr,
        code => return Err(fields.corrupt(format_args!("there is no linkage {code}"))),
    })
}

fn visibility(fields: &mut Fields) -> Result<Visibility> {
    Ok(fields.optional_index(&[Visibility::Hidden, Visibility::Protected], "visibility")?.copied().unwrap_or_default())
}

fn dll_storage(fields: &mut Fields) -> Result<Option<DllStorage>> {
    Ok(fields.optional_index(&[DllStorage::Import, DllStorage::Export], "storage class")?.copied())
}

fn thread_local(fields: &mut Fields) -> Result<Option<TlsModel>> {
    Ok(fields.optional_index(TlsModel::ALL, "model of thread-local storage")?.copied())
}

fn unnamed_addr(fields: &mut Fields) -> Result<Option<UnnamedAddr>> {
    Ok(fields.optional_index(&[UnnamedAddr::Global, UnnamedAddr::Local], "kind of `unnamed_addr`")?.copied())
}

/// The text format states it only where the linkage and the visibility do not imply it.
fn dso_local(fields: &mut Fields, data: &mut GlobalData) {
    data.dso_local = false;
    data.dso_local = fields.optional() != 0 && !data.is_dso_local();
}
