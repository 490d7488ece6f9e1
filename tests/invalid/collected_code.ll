; What a stack map cannot describe.
; command: build -O0 -c
target datalayout = "ni:1"
declare void @work()
declare void @keep(ptr)

;--- derived_in_escaping_alloca
define void @f(ptr addrspace(1) %p) gc "test" {
  %a = alloca ptr addrspace(1) ; note: other uses
  %q = getelementptr i8, ptr addrspace(1) %p, i32 4
  store ptr addrspace(1) %q, ptr %a ; error: a derived pointer may be kept only
  call void @keep(ptr %a)
  ret void
}

;--- variable_size
define void @f(i32 %n) gc "test" {
  %a = alloca ptr addrspace(1), i32 %n ; error: variable size
  call void @keep(ptr %a)
  ret void
}

;--- returns_twice
declare i32 @setjmp(ptr) returns_twice
define ptr addrspace(1) @f(ptr %buffer, ptr addrspace(1) %p) gc "test" {
  call i32 @setjmp(ptr %buffer) ; error: returns twice
  ret ptr addrspace(1) %p
}

;--- patch_bytes
define void @f() gc "test" {
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 8, ptr elementtype(void ()) @work, i32 0, i32 0, i32 0, i32 0) ; error: bytes to patch
  ret void
}

;--- poll_with_parameter
define void @gc.safepoint_poll(i32 %n) { ; error: must take nothing
  ret void
}
define void @f() gc "test" {
  ret void
}

;--- address_of_integer
declare i64 @landfall.gc.address(i64)
define void @f() gc "test" {
  call i64 @landfall.gc.address(i64 0) ; error: needs a `call` with a reference
  ret void
}
