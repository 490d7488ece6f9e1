; Vectors of references, and of derived pointers, live across safepoints.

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

@lane = global i32 1

define void @program() uwtable gc "statepoint-example" {
entry:
  %a = call ptr addrspace(1) @iota(i32 10, i32 16)
  %b = call ptr addrspace(1) @iota(i32 50, i32 16)
  %holder = call ptr addrspace(1) @gc_alloc(i32 2, i32 0)
  %half = insertelement <2 x ptr addrspace(1)> poison, ptr addrspace(1) %a, i32 0
  %both = insertelement <2 x ptr addrspace(1)> %half, ptr addrspace(1) %b, i32 1
  store <2 x ptr addrspace(1)> %both, ptr addrspace(1) %holder, align 4
  call void @gc_collect()
  %loaded = load <2 x ptr addrspace(1)>, ptr addrspace(1) %holder, align 4
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %cursors = phi <2 x ptr addrspace(1)> [ %loaded, %entry ], [ %swapped, %loop ]
  %advanced = getelementptr inbounds i32, <2 x ptr addrspace(1)> %cursors, <2 x i32> <i32 1, i32 2>
  %swapped = shufflevector <2 x ptr addrspace(1)> %advanced, <2 x ptr addrspace(1)> poison, <2 x i32> <i32 1, i32 0>
  call void @gc_collect()
  %lane = load volatile i32, ptr @lane
  %picked = extractelement <2 x ptr addrspace(1)> %swapped, i32 %lane
  call void @gc_collect()
  %shown1 = load i32, ptr addrspace(1) %picked
  call void @print_int(i32 %shown1)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %done
done:
  ret void
}
