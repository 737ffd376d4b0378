mod cpu;

#[unsafe(no_mangle)]
pub static UDFTWIN_EXPORTS: udftwin_row::Exports = udftwin_row::exports!(cpu::row);
