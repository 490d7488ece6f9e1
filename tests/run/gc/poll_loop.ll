; A loop without calls requests a collection and spins until it has happened,
; so it ends only if a poll is placed on its back edge.

target datalayout = "ni:1"

declare ptr addrspace(1) @gc_alloc(i32, i32)
declare void @gc_collect()
declare void @print_int(i32) nounwind "gc-leaf-function"

; An array of `count` integers: first, first + 1, ...
define internal ptr addrspace(1) @iota(i32 %first, i32 %count) noinline uwtable gc "statepoint-example" {
entry:
  %array = call ptr addrspace(1) @gc_alloc(i32 0, i32 %count)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %slot = getelementptr inbounds i32, ptr addrspace(1) %array, i32 %i
  %value = add i32 %first, %i
  store i32 %value, ptr addrspace(1) %slot
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret ptr addrspace(1) %array
}

@gc_requested = external global i32

define void @gc.safepoint_poll() {
entry:
  %requested = load volatile i32, ptr @gc_requested
  %wanted = icmp ne i32 %requested, 0
  br i1 %wanted, label %slow, label %done
slow:
  call void @gc_collect()
  br label %done
done:
  ret void
}

define void @program() uwtable gc "statepoint-example" {
entry:
  %array = call ptr addrspace(1) @iota(i32 1, i32 20)
  %end = getelementptr inbounds i32, ptr addrspace(1) %array, i32 20
  br label %step
step:
  %p = phi ptr addrspace(1) [ %array, %entry ], [ %next, %served ]
  %sum = phi i32 [ 0, %entry ], [ %total, %served ]
  store volatile i32 1, ptr @gc_requested
  br label %spin
spin:
  %requested = load volatile i32, ptr @gc_requested
  %waiting = icmp ne i32 %requested, 0
  br i1 %waiting, label %spin, label %served
served:
  %value = load volatile i32, ptr addrspace(1) %p
  %total = add i32 %sum, %value
  %next = getelementptr inbounds i32, ptr addrspace(1) %p, i32 1
  %more = icmp ne ptr addrspace(1) %next, %end
  br i1 %more, label %step, label %done
done:
  call void @print_int(i32 %total)
  ret void
}
