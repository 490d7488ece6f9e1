; What rustc adds when it embeds bitcode, and directives for symbols.
module asm ".section .llvmbc,\22e\22"
module asm ".ascii \22BC\\300\\336; \\\22 \\\\\22"
module asm ".section .llvmcmd,\22e\22"
module asm ".ascii \22\22"
module asm ".weak missing, also_missing"
module asm ".hidden helper"

declare void @missing()
@address = global ptr @missing
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)

define i32 @helper() {
  %address = load volatile ptr, ptr @address
  %number = ptrtoint ptr %address to i32
  ret i32 %number
}

define i32 @main() {
  %number = call i32 @helper()
  call i32 (ptr, ...) @printf(ptr @format, i32 %number)
  ret i32 0
}
