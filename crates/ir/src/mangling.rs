//! The full names of intrinsics, which spell out their overloaded types.

use crate::*;

impl Intrinsic {
    /// The words of its [pattern](Self::pattern) for its fixed parameters, and whether more arguments may follow.
    pub fn parameters(self) -> (impl Iterator<Item = &'static str>, bool) {
        let list = self.pattern().split_once("<-").expect("a pattern has an arrow").1;
        (list.split(',').map(str::trim).filter(|word| !matches!(*word, "" | "...")), list.ends_with("..."))
    }
}

impl Module {
    /// The name under which LLVM 22 knows an intrinsic with these types.
    pub fn mangled_name(&self, intrinsic: Intrinsic, result: Type, arguments: &[Type]) -> Vec<u8> {
        let result_pattern = intrinsic.pattern().split_once(" <-").expect("a pattern has an arrow").0;
        let results = match self.types.composite(result) {
            Some(Composite::Struct { fields, .. }) if result_pattern.starts_with('{') => fields,
            _ => std::slice::from_ref(&result),
        };
        let result_words = result_pattern.trim_matches(['{', '}']).split(' ').zip(results);
        let mut name = intrinsic.name().as_bytes().to_vec();
        for (word, &ty) in result_words.chain(intrinsic.parameters().0.zip(arguments)) {
            if matches!(word, "int" | "float" | "anyptr" | "intvector" | "floatvector" | "vector" | "any") {
                name.push(b'.');
                self.mangle(ty, &mut name);
            }
        }
        name
    }

    fn mangle(&self, ty: Type, name: &mut Vec<u8>) {
        let text = match (self.types.composite(ty), ty.kind()) {
            (Some(Composite::Struct { name: Some(identifier), .. }), _) => {
                format!("s_{}s", self.display_name(*identifier))
            }
            (Some(Composite::Struct { fields, .. }), _) => {
                name.extend(b"sl_");
                fields.iter().for_each(|&field| self.mangle(field, name));
                "s".into()
            }
            (Some(Composite::Array { element, length }), _) => {
                name.extend(format!("a{length}").bytes());
                return self.mangle(*element, name);
            }
            (_, TypeKind::Vector) => {
                name.extend(format!("{}v{}", if ty.is_scalable() { "nx" } else { "" }, ty.lanes()).bytes());
                return self.mangle(ty.scalar(), name);
            }
            (_, TypeKind::Pointer(space)) => format!("p{space}"),
            (_, TypeKind::Float(FloatKind::BFloat)) => "bf16".into(),
            (_, TypeKind::Float(FloatKind::PpcFp128)) => "ppcf128".into(),
            (_, TypeKind::Float(kind)) => format!("f{}", kind.bits()),
            (_, TypeKind::Void) => "isVoid".into(),
            _ => self.show(ty),
        };
        name.extend(text.bytes());
    }
}
