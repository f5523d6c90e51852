//! Declaring messages and enumerations once, for both the Rust and the JavaScript side.

/// The table entry for one message.
macro_rules! message {
    ($($doc:literal)*; $name:ident($($field:ident: $kind:ty),*)) => {
        Message {
            name: stringify!($name),
            doc: concat!($($doc),*),
            fields: &[$(Field { name: stringify!($field), shape: <$kind as Wire>::SHAPE }),*],
        }
    };
}

/// Declares what the host may report. Each becomes a call of the `Engine` method of that name.
macro_rules! reports {
    ($($(#[doc = $doc:literal])* fn $name:ident($($field:ident: $kind:ty),*);)*) => {
        /// What the host reports, in the order of their opcodes.
        pub const REPORTS: &[Message] = &[$(macros::message!($($doc)*; $name($($field: $kind),*))),*];

        #[allow(non_upper_case_globals, non_camel_case_types)]
        mod report {
            enum Opcode { $($name),* }
            $(pub const $name: u32 = Opcode::$name as u32;)*
        }

        impl crate::Engine {
            /// Takes in one report, and says whether it was known and whole.
            #[allow(non_upper_case_globals)]
            #[inline]
            pub(crate) fn dispatch(&mut self, reader: &mut Reader<'_>) -> bool {
                match u32::take(reader) {
                    $(report::$name => {
                        // With the length checked once, no field needs a check of its own.
                        const LENGTH: usize = 0 $(+ <$kind as Wire>::SHAPE.width())*;
                        let Some((fields, rest)) = reader.0.as_slice().split_first_chunk::<LENGTH>() else {
                            return false;
                        };
                        reader.0 = rest.iter();
                        #[allow(unused_mut, unused_variables, reason = "a report may have no fields")]
                        let mut fields = Reader(fields.iter());
                        $(let $field = <$kind as Wire>::take(&mut fields);)*
                        self.$name($($field),*);
                    })*
                    _ => return false,
                }
                true
            }
        }
    };
}

/// Declares what the engine may command. Each becomes a method of `Outbox`.
macro_rules! commands {
    ($($(#[doc = $doc:literal])* fn $name:ident($($field:ident: $kind:ty),*);)*) => {
        /// What the engine commands, in the order of their opcodes.
        pub const COMMANDS: &[Message] = &[$(macros::message!($($doc)*; $name($($field: $kind),*))),*];

        #[allow(non_camel_case_types)]
        enum Command { $($name),* }

        /// The commands that have not been handed over yet.
        #[derive(Debug, Default)]
        pub(crate) struct Outbox(pub(crate) alloc::vec::Vec<f64>);

        impl Outbox {
            $(
                $(#[doc = $doc])*
                #[allow(unused_mut, unused_variables, reason = "a command may have no fields")]
                pub(crate) fn $name(&mut self, $($field: $kind),*) {
                    const LENGTH: usize = 1 $(+ <$kind as Wire>::SHAPE.width())*;
                    let mut message = [f64::from(Command::$name as u32); LENGTH];
                    let mut rest = &mut message[1..];
                    $($field.put(&mut rest);)*
                    self.0.extend(message.iter().map(|&number| number));
                }
            )*
        }
    };
}

/// Declares enumerations that cross the boundary, each variant with the game's words for it.
macro_rules! enumerations {
    ($($(#[doc = $doc:literal])* $name:ident {
        $($(#[doc = $variant_doc:literal])* $variant:ident $(= [$($word:literal),*])?,)*
    })*) => {
        /// Every enumeration in the messages.
        pub const ENUMS: &[Enumeration] = &[$(Enumeration {
            name: stringify!($name),
            variants: &[$((stringify!($variant), concat!($($variant_doc),*), &[$($($word),*)?])),*],
        }),*];

        $(
            $(#[doc = $doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            #[non_exhaustive]
            pub enum $name { $($(#[doc = $variant_doc])* $variant),* }

            impl Wire for $name {
                const SHAPE: Shape = Shape::Integer;

                #[inline(always)]
                fn take(reader: &mut Reader<'_>) -> Self {
                    const ALL: &[$name] = &[$($name::$variant),*];
                    *ALL.get(u32::take(reader) as usize).unwrap_or(&ALL[0])
                }

                #[inline(always)]
                fn put(self, out: &mut &mut [f64]) {
                    (self as u32).put(out);
                }
            }
        )*
    };
}

pub(super) use {commands, enumerations, message, reports};
