; GC references.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128-ni:1"
declare void @work()

;--- hidden_in_integer
define void @f(ptr addrspace(1) %p) gc "statepoint-example" {
  ptrtoint ptr addrspace(1) %p to i64 ; error: hides a GC reference
  ret void
}

;--- stale
define void @f(ptr addrspace(1) %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @work, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ] ; note: may be moved
  icmp eq ptr addrspace(1) %p, null
  load i32, ptr addrspace(1) %p ; error: stale
  ret void
}

;--- stale_round_loop
define void @f(ptr addrspace(1) %p) gc "statepoint-example" {
  br label %loop
loop:
  load i32, ptr addrspace(1) %p ; error: stale
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @work, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ] ; note: may be moved
  br label %loop
}
