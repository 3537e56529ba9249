#include "runtimes/platform/switch.h"

#include <stdint.h>
#include <string.h>

#ifdef AC_NATIVE_SWITCH

/* Saves the registers that a callee must keep, swaps stacks, and restores the other side's. The
 * first argument is left alone, which is how a new stack's entry gets it. */
#define BEGIN_SWITCH                                                                               \
    ".pushsection .text\n.globl ac_switch\n.hidden ac_switch\n"                                    \
    ".type ac_switch, %function\n.p2align 4\nac_switch:\n"
#define END_SWITCH ".size ac_switch, . - ac_switch\n.popsection\n"

#ifdef __x86_64__
/* It ends with a jump, because the processor would mispredict a return every time. */
__asm__(BEGIN_SWITCH "pushq %rbp\npushq %rbx\npushq %r12\npushq %r13\npushq %r14\npushq %r15\n"
                     "movq %rsp, (%rsi)\nmovq (%rdi), %rsp\n"
                     "popq %r15\npopq %r14\npopq %r13\npopq %r12\npopq %rbx\npopq %rbp\n"
                     "popq %rax\njmpq *%rax\n" END_SWITCH);
/* Six registers, the address to go on at, and a null return address for the entry. */
enum { FRAME_WORDS = 8, ENTRY_WORD = 6 };
#else
__asm__(BEGIN_SWITCH "sub sp, sp, #176\n"
                     "stp x19, x20, [sp, #0]\nstp x21, x22, [sp, #16]\nstp x23, x24, [sp, #32]\n"
                     "stp x25, x26, [sp, #48]\nstp x27, x28, [sp, #64]\nstp x29, x30, [sp, #80]\n"
                     "stp d8, d9, [sp, #96]\nstp d10, d11, [sp, #112]\nstp d12, d13, [sp, #128]\n"
                     "stp d14, d15, [sp, #144]\nstr x30, [sp, #160]\n"
                     "mov x2, sp\nstr x2, [x1]\nldr x2, [x0]\nmov sp, x2\n"
                     "ldp x19, x20, [sp, #0]\nldp x21, x22, [sp, #16]\nldp x23, x24, [sp, #32]\n"
                     "ldp x25, x26, [sp, #48]\nldp x27, x28, [sp, #64]\nldp x29, x30, [sp, #80]\n"
                     "ldp d8, d9, [sp, #96]\nldp d10, d11, [sp, #112]\nldp d12, d13, [sp, #128]\n"
                     "ldp d14, d15, [sp, #144]\nldr x2, [sp, #160]\n"
                     "add sp, sp, #176\nret x2\n" END_SWITCH);
enum { FRAME_WORDS = 22, ENTRY_WORD = 20 };
#endif

void ac_switch_prepare(struct machine_context *context, char *bottom, size_t size,
                       void (*entry)(struct machine_context *)) {
    uintptr_t frame[FRAME_WORDS] = {[ENTRY_WORD] = (uintptr_t)entry};
    context->stack_pointer = memcpy(bottom + size - sizeof frame, frame, sizeof frame);
}

#else

/* makecontext passes only ints, so each pointer goes in two halves. */
static void enter(unsigned entry_high, unsigned entry_low, unsigned high, unsigned low) {
    uintptr_t entry = (uintptr_t)((uint64_t)entry_high << 32 | entry_low);
    uintptr_t context = (uintptr_t)((uint64_t)high << 32 | low);
    ((void (*)(struct machine_context *))entry)((struct machine_context *)context);
}

void ac_switch_prepare(struct machine_context *context, char *bottom, size_t size,
                       void (*entry)(struct machine_context *)) {
    uint64_t function = (uintptr_t)entry;
    uint64_t argument = (uintptr_t)context;
    getcontext(&context->context);
    context->context.uc_stack = (stack_t){.ss_sp = bottom, .ss_size = size};
    context->context.uc_link = NULL;
    makecontext(&context->context, (void (*)(void))enter, 4, (unsigned)(function >> 32),
                (unsigned)function, (unsigned)(argument >> 32), (unsigned)argument);
}

void ac_switch(struct machine_context *to, struct machine_context *from) {
    swapcontext(&from->context, &to->context);
}

#endif
