; What references gain from the optimizer, and what it must not do to them.
; opt: --passes inline,sroa,gvn,loop-form,licm,cleanup,if-convert,sink,dce
target datalayout = "ni:1"
target triple = "x86_64-unknown-linux-gnu"

declare void @work() nounwind willreturn memory(inaccessiblemem: readwrite)
@flag = external global i1

define void @gc.safepoint_poll() {
  call void @work()
  ret void
}

; The field is loaded and stored as a reference, although only `memcpy` touches it.
define void @typed_temporary(ptr addrspace(1) %to, ptr addrspace(1) %from) gc "test" {
  %temporary = alloca { ptr addrspace(1), i64 }
  call void @llvm.memcpy.p0.p1.i64(ptr %temporary, ptr addrspace(1) %from, i64 16, i1 false)
  call void @work()
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %to, ptr %temporary, i64 16, i1 false)
  ret void
}

; Bytes may be a reference, so they never become integers.
define void @bytes(ptr addrspace(1) noalias %to, ptr addrspace(1) noalias %from) gc "test" {
  %temporary = alloca [8 x i8]
  call void @llvm.memcpy.p0.p1.i64(ptr %temporary, ptr addrspace(1) %from, i64 8, i1 false)
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %to, ptr %temporary, i64 8, i1 false)
  ret void
}

; No cast is made up to forward the store.
define i64 @punned(ptr %place, ptr addrspace(1) %p) gc "test" {
  store ptr addrspace(1) %p, ptr %place
  %bits = load i64, ptr %place
  ret i64 %bits
}

; The memory is there, but may hold a reference only if the tag says so.
define ptr addrspace(1) @tagged(ptr addrspace(1) align 8 dereferenceable(8) %union, i1 %tag) gc "test" {
entry:
  br i1 %tag, label %read, label %done
read:
  %field = load ptr addrspace(1), ptr addrspace(1) %union
  br label %done
done:
  %result = phi ptr addrspace(1) [ %field, %read ], [ null, %entry ]
  ret ptr addrspace(1) %result
}

; A field of a typed object is always a reference.
define ptr addrspace(1) @typed(ptr addrspace(1) "landfall-type"="Node" %node, i1 %tag) gc "test" {
entry:
  br i1 %tag, label %read, label %done
read:
  %field = load ptr addrspace(1), ptr addrspace(1) %node
  br label %done
done:
  %result = phi ptr addrspace(1) [ %field, %read ], [ null, %entry ]
  ret ptr addrspace(1) %result
}

; The two casts are not merged, and the load through the first stays above the safepoint.
define i64 @raw_casts(ptr addrspace(1) %p, i1 %wanted) gc "test" {
entry:
  %before = addrspacecast ptr addrspace(1) %p to ptr
  %value = load i64, ptr %before
  call void @work()
  br i1 %wanted, label %use, label %other
use:
  ret i64 %value
other:
  %after = addrspacecast ptr addrspace(1) %p to ptr
  %again = load i64, ptr %after
  %sum = add i64 %again, 1
  ret i64 %sum
}

; The store stays in the loop, where a poll will be.
define void @promoted(ptr addrspace(1) noalias %cursor, i32 %count) gc "test" {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %node = load ptr addrspace(1), ptr addrspace(1) %cursor
  %after = load ptr addrspace(1), ptr addrspace(1) %node
  store ptr addrspace(1) %after, ptr addrspace(1) %cursor
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret void
}

define internal void @set(ptr addrspace(1) %object, ptr addrspace(1) %value) "gc-leaf-function" {
  store ptr addrspace(1) %value, ptr addrspace(1) %object
  ret void
}

define internal void @spin() "gc-leaf-function" {
entry:
  br label %loop
loop:
  %more = load volatile i1, ptr @flag
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A helper that is not managed is inlined, unless its loop would get a poll.
define void @helpers(ptr addrspace(1) %object) gc "test" {
  call void @set(ptr addrspace(1) %object, ptr addrspace(1) %object)
  call void @spin()
  ret void
}

!landfall.types = !{!0}
!0 = !{!"Node", i64 8, i64 8, i64 0, !"Node"}
