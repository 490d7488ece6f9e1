; Short-lived trees beside one long-lived tree, sized as a benchmark.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128-ni:1"
target triple = "x86_64-unknown-linux-gnu"

%Tree = type { ptr addrspace(1), ptr addrspace(1) }

@layout = private constant [3 x i8] c"rr\00"
@format = private constant [4 x i8] c"%d\0A\00"

declare ptr addrspace(1) @landfall_gc_allocate(ptr, i64)
declare i32 @printf(ptr, ...) nounwind "gc-leaf-function"

define internal ptr addrspace(1) @build(i32 %depth) uwtable gc "statepoint-example" {
entry:
  %is_leaf = icmp eq i32 %depth, 0
  br i1 %is_leaf, label %leaf, label %inner
leaf:
  %empty = call ptr addrspace(1) @landfall_gc_allocate(ptr @layout, i64 16)
  ret ptr addrspace(1) %empty
inner:
  %below = sub i32 %depth, 1
  %left = call ptr addrspace(1) @build(i32 %below)
  %right = call ptr addrspace(1) @build(i32 %below)
  %node = call ptr addrspace(1) @landfall_gc_allocate(ptr @layout, i64 16)
  store ptr addrspace(1) %left, ptr addrspace(1) %node
  %right_field = getelementptr inbounds %Tree, ptr addrspace(1) %node, i32 0, i32 1
  store ptr addrspace(1) %right, ptr addrspace(1) %right_field
  ret ptr addrspace(1) %node
}

define internal i32 @count(ptr addrspace(1) %node) uwtable gc "statepoint-example" {
entry:
  %left = load ptr addrspace(1), ptr addrspace(1) %node
  %is_leaf = icmp eq ptr addrspace(1) %left, null
  br i1 %is_leaf, label %leaf, label %inner
leaf:
  ret i32 1
inner:
  %in_left = call i32 @count(ptr addrspace(1) %left)
  %right_field = getelementptr inbounds %Tree, ptr addrspace(1) %node, i32 0, i32 1
  %right = load ptr addrspace(1), ptr addrspace(1) %right_field
  %in_right = call i32 @count(ptr addrspace(1) %right)
  %children = add i32 %in_left, %in_right
  %total = add i32 %children, 1
  ret i32 %total
}

define i32 @main() uwtable gc "statepoint-example" {
entry:
  %kept = call ptr addrspace(1) @build(i32 18)
  br label %round
round:
  %depth = phi i32 [ 4, %entry ], [ %deeper, %report ]
  %shift = sub i32 22, %depth
  %trees = shl i32 1, %shift
  br label %loop
loop:
  %i = phi i32 [ 0, %round ], [ %next, %loop ]
  %sum = phi i32 [ 0, %round ], [ %total, %loop ]
  %tree = call ptr addrspace(1) @build(i32 %depth)
  %nodes = call i32 @count(ptr addrspace(1) %tree)
  %total = add i32 %sum, %nodes
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %trees
  br i1 %more, label %loop, label %report
report:
  call i32 (ptr, ...) @printf(ptr @format, i32 %total)
  %deeper = add i32 %depth, 4
  %again = icmp ule i32 %deeper, 18
  br i1 %again, label %round, label %done
done:
  %in_kept = call i32 @count(ptr addrspace(1) %kept)
  call i32 (ptr, ...) @printf(ptr @format, i32 %in_kept)
  ret i32 0
}
