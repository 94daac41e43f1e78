//! The two Linux calls that let `qemu-arm` run a bare-metal program.

use core::arch::asm;

pub fn print(text: &[u8]) {
    call(4, [1, text.as_ptr() as usize, text.len()]);
}

pub fn exit(status: usize) -> ! {
    loop {
        call(1, [status, 0, 0]);
    }
}

fn call(number: usize, arguments: [usize; 3]) {
    // SAFETY: `write` only reads the buffer, and `exit` touches no memory. The number goes in r7,
    // which is Thumb's frame pointer, so it is put back.
    unsafe {
        asm!(
            "push {{r7}}", "mov r7, r3", "svc 0", "pop {{r7}}",
            inout("r0") arguments[0] => _, in("r1") arguments[1], in("r2") arguments[2], in("r3") number,
        );
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    exit(101)
}
