; Generated from runtime/runtime.c by scripts/gc-runtime.
source_filename = "runtime/runtime.c"
target datalayout = "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f64:32:64-f80:32-n8:16:32-S128"
target triple = "i686-unknown-linux-gnu"
%struct.anon = type { ptr, ptr, i8 }
%struct.atomic_flag = type { i8 }
%struct.Space = type { ptr, i32 }
%struct.Image = type { i32, i32 }
%struct.Table = type { %struct.Image, ptr, i32, i8 }
%struct.Roots = type { ptr, i32 }
%struct.Root = type { ptr, i32, i32 }
%struct.Walk = type { ptr, i32 }
%struct.Header = type { %union.anon, i32 }
%union.anon = type { ptr }
%struct.anon.0 = type { %struct.atomic_flag, %struct.Space, %struct.Space, [8 x %struct.Space], ptr, ptr, i32, i32, i32, i32, i32 }
%struct.Copying = type { %struct.Space, ptr, i32 }
%struct.Site = type { i32, ptr }
%struct.MapHeader = type { i8, [3 x i8], i32, i32, i32 }
%struct.MapFunction = type { i64, i64, i64 }
%struct.Record = type { i64, i32, i16, i16, [0 x %struct.Location] }
%struct.Location = type { i8, i8, i16, i16, i16, i32 }
%struct.dl_phdr_info = type { i32, ptr, ptr, i16, i64, i64, i32, ptr }
%struct.Elf32_Phdr = type { i32, i32, i32, i32, i32, i32, i32, i32 }
%struct.Elf32_Ehdr = type { [16 x i8], i16, i16, i32, i32, i32, i32, i32, i16, i16, i16, i16, i16, i16 }
%struct.Elf32_Shdr = type { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 }
@table_count = internal global i32 0, align 4
@tables = internal global ptr null, align 4
@thread = internal thread_local(initialexec) global %struct.anon zeroinitializer, align 4
@.str = private unnamed_addr constant [60 x i8] c"landfall_gc_remove_root was given a word that is not a root\00", align 1
@.str.1 = private unnamed_addr constant [1 x i8] zeroinitializer, align 1
@maps_lock = internal global %struct.atomic_flag zeroinitializer, align 1
@index_is_stale = internal global i8 0, align 1
@site_count = internal global i32 0, align 4
@sites = internal global ptr null, align 4
@.str.2 = private unnamed_addr constant [46 x i8] c"a stack map is not in version 3 of the format\00", align 1
@.str.3 = private unnamed_addr constant [16 x i8] c"out of memory: \00", align 1
@.str.4 = private unnamed_addr constant [45 x i8] c"an object is too large for the address space\00", align 1
@.str.5 = private unnamed_addr constant [60 x i8] c"a second thread used the collector, which supports only one\00", align 1
@.str.6 = private unnamed_addr constant [19 x i8] c"LANDFALL_GC_STRESS\00", align 1
@.str.7 = private unnamed_addr constant [18 x i8] c"LANDFALL_GC_LIMIT\00", align 1
@.str.8 = private unnamed_addr constant [24 x i8] c" must be a whole number\00", align 1
@.str.9 = private unnamed_addr constant [48 x i8] c"the live objects would exceed LANDFALL_GC_LIMIT\00", align 1
@.str.10 = private unnamed_addr constant [36 x i8] c"the system has no more for the heap\00", align 1
@.str.11 = private unnamed_addr constant [65 x i8] c"found a stale reference: it was not a root when its object moved\00", align 1
@.str.12 = private unnamed_addr constant [45 x i8] c"there is none for the collector's own tables\00", align 1
@heap = internal global { %struct.atomic_flag, [3 x i8], %struct.Space, %struct.Space, [8 x %struct.Space], ptr, ptr, i32, i32, i32, i32, i32 } zeroinitializer, align 4
@.str.14 = private unnamed_addr constant [14 x i8] c"landfall gc: \00", align 1
@.str.15 = private unnamed_addr constant [2 x i8] c"\0A\00", align 1
@stderr = external global ptr, align 4
@.str.16 = private unnamed_addr constant [60 x i8] c"cannot walk the stack: a function on it has no unwind table\00", align 1
@.str.17 = private unnamed_addr constant [68 x i8] c"a stack map keeps a reference in a register, which is not supported\00", align 1
@program_invocation_name = external global ptr, align 4
@.str.18 = private unnamed_addr constant [15 x i8] c"/proc/self/exe\00", align 1
@.str.19 = private unnamed_addr constant [31 x i8] c"cannot look for stack maps in \00", align 1
@.str.20 = private unnamed_addr constant [16 x i8] c".llvm_stackmaps\00", align 1
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @read_images_early, ptr null }]
define void @landfall_gc_add_maps(ptr noundef %0, i32 noundef %1) #0 {
  %3 = alloca ptr, align 4
  %4 = alloca i32, align 4
  %5 = alloca %struct.Image, align 4
  store ptr %0, ptr %3, align 4
  store i32 %1, ptr %4, align 4
  call void @lock_maps()
  %6 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 0
  store i32 0, ptr %6, align 4
  %7 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 1
  store i32 0, ptr %7, align 4
  %8 = load ptr, ptr %3, align 4
  %9 = load i32, ptr %4, align 4
  %10 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 0
  %11 = load i32, ptr %10, align 4
  %12 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 1
  %13 = load i32, ptr %12, align 4
  call void @add_table(i32 %11, i32 %13, ptr noundef %8, i32 noundef %9)
  call void @unlock_maps()
  ret void
}
define internal void @lock_maps() #0 {
  %1 = alloca i8, align 1
  %2 = alloca i8, align 1
  br label %3
3:
  store i8 1, ptr %1, align 1
  %4 = load i8, ptr %1, align 1
  %5 = atomicrmw xchg ptr @maps_lock, i8 %4 seq_cst, align 1
  store i8 %5, ptr %2, align 1
  %6 = load i8, ptr %2, align 1, !range !4, !noundef !5
  %7 = trunc i8 %6 to i1
  br i1 %7, label %8, label %9
8:
  br label %3, !llvm.loop !6
9:
  ret void
}
define internal void @add_table(i32 %0, i32 %1, ptr noundef %2, i32 noundef %3) #0 {
  %5 = alloca %struct.Image, align 4
  %6 = alloca ptr, align 4
  %7 = alloca i32, align 4
  %8 = alloca %struct.Table, align 4
  %9 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 0
  store i32 %0, ptr %9, align 4
  %10 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 1
  store i32 %1, ptr %10, align 4
  store ptr %2, ptr %6, align 4
  store i32 %3, ptr %7, align 4
  %11 = load ptr, ptr @tables, align 4
  %12 = load i32, ptr @table_count, align 4
  %13 = call ptr @with_room(ptr noundef %11, i32 noundef %12, i32 noundef 20)
  store ptr %13, ptr @tables, align 4
  %14 = load ptr, ptr @tables, align 4
  %15 = load i32, ptr @table_count, align 4
  %16 = add i32 %15, 1
  store i32 %16, ptr @table_count, align 4
  %17 = getelementptr inbounds nuw %struct.Table, ptr %14, i32 %15
  %18 = getelementptr inbounds nuw %struct.Table, ptr %8, i32 0, i32 0
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %18, ptr align 4 %5, i32 8, i1 false)
  %19 = getelementptr inbounds nuw %struct.Table, ptr %8, i32 0, i32 1
  %20 = load ptr, ptr %6, align 4
  store ptr %20, ptr %19, align 4
  %21 = getelementptr inbounds nuw %struct.Table, ptr %8, i32 0, i32 2
  %22 = load i32, ptr %7, align 4
  store i32 %22, ptr %21, align 4
  %23 = getelementptr inbounds nuw %struct.Table, ptr %8, i32 0, i32 3
  store i8 1, ptr %23, align 4
  %24 = getelementptr i8, ptr %8, i32 17
  call void @llvm.memset.p0.i64(ptr align 1 %24, i8 0, i64 3, i1 false)
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %17, ptr align 4 %8, i32 20, i1 false)
  %25 = load i32, ptr %7, align 4
  %26 = icmp ugt i32 %25, 0
  %27 = zext i1 %26 to i32
  %28 = load i8, ptr @index_is_stale, align 1, !range !4, !noundef !5
  %29 = trunc i8 %28 to i1
  %30 = zext i1 %29 to i32
  %31 = or i32 %30, %27
  %32 = icmp ne i32 %31, 0
  %33 = zext i1 %32 to i8
  store i8 %33, ptr @index_is_stale, align 1
  ret void
}
define internal void @unlock_maps() #0 {
  %1 = alloca i8, align 1
  store i8 0, ptr %1, align 1
  %2 = load i8, ptr %1, align 1
  store atomic i8 %2, ptr @maps_lock seq_cst, align 1
  ret void
}
define void @landfall_gc_remove_maps(ptr noundef %0) #0 {
  %2 = alloca ptr, align 4
  %3 = alloca i32, align 4
  store ptr %0, ptr %2, align 4
  call void @lock_maps()
  %4 = load i32, ptr @table_count, align 4
  store i32 %4, ptr %3, align 4
  br label %5
5:
  %6 = load i32, ptr %3, align 4
  %7 = add i32 %6, -1
  store i32 %7, ptr %3, align 4
  %8 = icmp ugt i32 %6, 0
  br i1 %8, label %9, label %28
9:
  %10 = load ptr, ptr @tables, align 4
  %11 = load i32, ptr %3, align 4
  %12 = getelementptr inbounds nuw %struct.Table, ptr %10, i32 %11
  %13 = getelementptr inbounds nuw %struct.Table, ptr %12, i32 0, i32 0
  %14 = getelementptr inbounds nuw %struct.Image, ptr %13, i32 0, i32 0
  %15 = load i32, ptr %14, align 4
  %16 = icmp ne i32 %15, 0
  br i1 %16, label %27, label %17
17:
  %18 = load ptr, ptr @tables, align 4
  %19 = load i32, ptr %3, align 4
  %20 = getelementptr inbounds nuw %struct.Table, ptr %18, i32 %19
  %21 = getelementptr inbounds nuw %struct.Table, ptr %20, i32 0, i32 1
  %22 = load ptr, ptr %21, align 4
  %23 = load ptr, ptr %2, align 4
  %24 = icmp eq ptr %22, %23
  br i1 %24, label %25, label %27
25:
  %26 = load i32, ptr %3, align 4
  call void @drop_table(i32 noundef %26)
  br label %27
27:
  br label %5, !llvm.loop !8
28:
  call void @unlock_maps()
  ret void
}
define internal void @drop_table(i32 noundef %0) #0 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4
  %3 = load ptr, ptr @tables, align 4
  %4 = load i32, ptr %2, align 4
  %5 = getelementptr inbounds nuw %struct.Table, ptr %3, i32 %4
  %6 = getelementptr inbounds nuw %struct.Table, ptr %5, i32 0, i32 2
  %7 = load i32, ptr %6, align 4
  %8 = icmp ugt i32 %7, 0
  %9 = zext i1 %8 to i32
  %10 = load i8, ptr @index_is_stale, align 1, !range !4, !noundef !5
  %11 = trunc i8 %10 to i1
  %12 = zext i1 %11 to i32
  %13 = or i32 %12, %9
  %14 = icmp ne i32 %13, 0
  %15 = zext i1 %14 to i8
  store i8 %15, ptr @index_is_stale, align 1
  %16 = load ptr, ptr @tables, align 4
  %17 = load i32, ptr %2, align 4
  %18 = getelementptr inbounds nuw %struct.Table, ptr %16, i32 %17
  %19 = load ptr, ptr @tables, align 4
  %20 = load i32, ptr @table_count, align 4
  %21 = add i32 %20, -1
  store i32 %21, ptr @table_count, align 4
  %22 = getelementptr inbounds nuw %struct.Table, ptr %19, i32 %21
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %18, ptr align 4 %22, i32 20, i1 false)
  ret void
}
define void @landfall_gc_visit_stack(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 4
  %4 = alloca ptr, align 4
  %5 = alloca %struct.Roots, align 4
  %6 = alloca i32, align 4
  %7 = alloca i32, align 4
  store ptr %0, ptr %3, align 4
  store ptr %1, ptr %4, align 4
  call void @llvm.memset.p0.i32(ptr align 4 %5, i8 0, i32 8, i1 false)
  call void @lock_maps()
  call void @update_index()
  call void @walk_stack(ptr noundef %5)
  call void @unlock_maps()
  store i32 0, ptr %6, align 4
  br label %8
8:
  %9 = load i32, ptr %6, align 4
  %10 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 1
  %11 = load i32, ptr %10, align 4
  %12 = icmp ult i32 %9, %11
  br i1 %12, label %13, label %41
13:
  %14 = load ptr, ptr %3, align 4
  %15 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 0
  %16 = load ptr, ptr %15, align 4
  %17 = load i32, ptr %6, align 4
  %18 = getelementptr inbounds nuw %struct.Root, ptr %16, i32 %17
  %19 = getelementptr inbounds nuw %struct.Root, ptr %18, i32 0, i32 1
  %20 = load i32, ptr %19, align 4
  %21 = inttoptr i32 %20 to ptr
  %22 = load ptr, ptr %4, align 4
  %23 = call ptr %14(ptr noundef %21, ptr noundef %22)
  %24 = ptrtoint ptr %23 to i32
  %25 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 0
  %26 = load ptr, ptr %25, align 4
  %27 = load i32, ptr %6, align 4
  %28 = getelementptr inbounds nuw %struct.Root, ptr %26, i32 %27
  %29 = getelementptr inbounds nuw %struct.Root, ptr %28, i32 0, i32 2
  %30 = load i32, ptr %29, align 4
  %31 = add i32 %24, %30
  store i32 %31, ptr %7, align 4
  %32 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 0
  %33 = load ptr, ptr %32, align 4
  %34 = load i32, ptr %6, align 4
  %35 = getelementptr inbounds nuw %struct.Root, ptr %33, i32 %34
  %36 = getelementptr inbounds nuw %struct.Root, ptr %35, i32 0, i32 0
  %37 = load ptr, ptr %36, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 1 %37, ptr align 4 %7, i32 4, i1 false)
  br label %38
38:
  %39 = load i32, ptr %6, align 4
  %40 = add i32 %39, 1
  store i32 %40, ptr %6, align 4
  br label %8, !llvm.loop !9
41:
  %42 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 0
  %43 = load ptr, ptr %42, align 4
  call void @free(ptr noundef %43) #12
  ret void
}
declare void @llvm.memset.p0.i32(ptr writeonly captures(none), i8, i32, i1 immarg) #1
define internal void @update_index() #0 {
  %1 = alloca i32, align 4
  %2 = alloca ptr, align 4
  %3 = alloca ptr, align 4
  call void @find_tables()
  %4 = load i8, ptr @index_is_stale, align 1, !range !4, !noundef !5
  %5 = trunc i8 %4 to i1
  br i1 %5, label %7, label %6
6:
  br label %54
7:
  store i8 0, ptr @index_is_stale, align 1
  store i32 0, ptr @site_count, align 4
  store i32 0, ptr %1, align 4
  br label %8
8:
  %9 = load i32, ptr %1, align 4
  %10 = load i32, ptr @table_count, align 4
  %11 = icmp ult i32 %9, %10
  br i1 %11, label %12, label %48
12:
  %13 = load ptr, ptr @tables, align 4
  %14 = load i32, ptr %1, align 4
  %15 = getelementptr inbounds nuw %struct.Table, ptr %13, i32 %14
  %16 = getelementptr inbounds nuw %struct.Table, ptr %15, i32 0, i32 1
  %17 = load ptr, ptr %16, align 4
  store ptr %17, ptr %2, align 4
  %18 = load ptr, ptr %2, align 4
  store ptr %18, ptr %3, align 4
  br label %19
19:
  %20 = load ptr, ptr %3, align 4
  %21 = load ptr, ptr %2, align 4
  %22 = ptrtoint ptr %20 to i32
  %23 = ptrtoint ptr %21 to i32
  %24 = sub i32 %22, %23
  %25 = load ptr, ptr @tables, align 4
  %26 = load i32, ptr %1, align 4
  %27 = getelementptr inbounds nuw %struct.Table, ptr %25, i32 %26
  %28 = getelementptr inbounds nuw %struct.Table, ptr %27, i32 0, i32 2
  %29 = load i32, ptr %28, align 4
  %30 = icmp ult i32 %24, %29
  br i1 %30, label %31, label %44
31:
  %32 = load ptr, ptr %3, align 4
  %33 = load i8, ptr %32, align 1
  %34 = sext i8 %33 to i32
  %35 = icmp ne i32 %34, 0
  br i1 %35, label %36, label %39
36:
  %37 = load ptr, ptr %3, align 4
  %38 = call ptr @index_object(ptr noundef %37)
  br label %42
39:
  %40 = load ptr, ptr %3, align 4
  %41 = getelementptr inbounds i8, ptr %40, i32 1
  br label %42
42:
  %43 = phi ptr [ %38, %36 ], [ %41, %39 ]
  store ptr %43, ptr %3, align 4
  br label %19, !llvm.loop !10
44:
  br label %45
45:
  %46 = load i32, ptr %1, align 4
  %47 = add i32 %46, 1
  store i32 %47, ptr %1, align 4
  br label %8, !llvm.loop !11
48:
  %49 = load i32, ptr @site_count, align 4
  %50 = icmp ne i32 %49, 0
  br i1 %50, label %51, label %54
51:
  %52 = load ptr, ptr @sites, align 4
  %53 = load i32, ptr @site_count, align 4
  call void @qsort(ptr noundef %52, i32 noundef %53, i32 noundef 8, ptr noundef @compare_sites)
  br label %54
54:
  ret void
}
define internal void @walk_stack(ptr noundef %0) #0 {
  %2 = alloca ptr, align 4
  %3 = alloca %struct.Walk, align 4
  %4 = alloca i8, align 1
  store ptr %0, ptr %2, align 4
  %5 = getelementptr inbounds nuw %struct.Walk, ptr %3, i32 0, i32 0
  %6 = load ptr, ptr %2, align 4
  store ptr %6, ptr %5, align 4
  %7 = getelementptr inbounds nuw %struct.Walk, ptr %3, i32 0, i32 1
  store i32 0, ptr %7, align 4
  %8 = call i32 @_Unwind_Backtrace(ptr noundef @visit_frame, ptr noundef %3)
  %9 = getelementptr inbounds nuw %struct.Walk, ptr %3, i32 0, i32 1
  %10 = load i32, ptr %9, align 4
  %11 = call i32 @getauxval(i32 noundef 9) #12
  %12 = sub i32 %10, %11
  %13 = icmp ult i32 %12, 64
  %14 = zext i1 %13 to i8
  store i8 %14, ptr %4, align 1
  %15 = getelementptr inbounds nuw %struct.Walk, ptr %3, i32 0, i32 1
  %16 = load i32, ptr %15, align 4
  %17 = icmp ne i32 %16, 0
  br i1 %17, label %18, label %22
18:
  %19 = load i8, ptr %4, align 1, !range !4, !noundef !5
  %20 = trunc i8 %19 to i1
  br i1 %20, label %22, label %21
21:
  call void @fail(ptr noundef @.str.16, ptr noundef @.str.1) #13
  unreachable
22:
  ret void
}
declare void @llvm.memcpy.p0.p0.i32(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i32, i1 immarg) #2
declare void @free(ptr noundef) #3
define ptr @landfall_gc_allocate(ptr noundef %0, i32 noundef %1) #0 {
  %3 = alloca ptr, align 4
  %4 = alloca i32, align 4
  %5 = alloca i32, align 4
  %6 = alloca i8, align 1
  store ptr %0, ptr %3, align 4
  store i32 %1, ptr %4, align 4
  %7 = load i32, ptr %4, align 4
  %8 = call i32 @size_with_header(i32 noundef %7)
  store i32 %8, ptr %5, align 4
  %9 = load i32, ptr %4, align 4
  %10 = icmp ule i32 %9, 1073741823
  br i1 %10, label %11, label %23
11:
  %12 = load i32, ptr %5, align 4
  %13 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %14 = getelementptr inbounds nuw %struct.anon, ptr %13, i32 0, i32 1
  %15 = load ptr, ptr %14, align 4
  %16 = ptrtoint ptr %15 to i32
  %17 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %18 = getelementptr inbounds nuw %struct.anon, ptr %17, i32 0, i32 0
  %19 = load ptr, ptr %18, align 4
  %20 = ptrtoint ptr %19 to i32
  %21 = sub i32 %16, %20
  %22 = icmp ule i32 %12, %21
  br label %23
23:
  %24 = phi i1 [ false, %2 ], [ %22, %11 ]
  %25 = zext i1 %24 to i8
  store i8 %25, ptr %6, align 1
  %26 = load i8, ptr %6, align 1, !range !4, !noundef !5
  %27 = trunc i8 %26 to i1
  br i1 %27, label %28, label %32
28:
  %29 = load ptr, ptr %3, align 4
  %30 = load i32, ptr %5, align 4
  %31 = call ptr @place_object(ptr noundef %29, i32 noundef %30)
  br label %36
32:
  %33 = load ptr, ptr %3, align 4
  %34 = load i32, ptr %4, align 4
  %35 = call ptr @allocate_slowly(ptr noundef %33, i32 noundef %34)
  br label %36
36:
  %37 = phi ptr [ %31, %28 ], [ %35, %32 ]
  ret ptr %37
}
define internal i32 @size_with_header(i32 noundef %0) #0 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4
  %3 = load i32, ptr %2, align 4
  %4 = add i32 8, %3
  %5 = call i32 @padded(i32 noundef %4)
  ret i32 %5
}
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #4
define internal ptr @place_object(ptr noundef %0, i32 noundef %1) #0 {
  %3 = alloca ptr, align 4
  %4 = alloca i32, align 4
  %5 = alloca ptr, align 4
  %6 = alloca %struct.Header, align 4
  store ptr %0, ptr %3, align 4
  store i32 %1, ptr %4, align 4
  %7 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %8 = getelementptr inbounds nuw %struct.anon, ptr %7, i32 0, i32 0
  %9 = load ptr, ptr %8, align 4
  store ptr %9, ptr %5, align 4
  %10 = load i32, ptr %4, align 4
  %11 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %12 = getelementptr inbounds nuw %struct.anon, ptr %11, i32 0, i32 0
  %13 = load ptr, ptr %12, align 4
  %14 = getelementptr inbounds nuw i8, ptr %13, i32 %10
  store ptr %14, ptr %12, align 4
  %15 = load ptr, ptr %5, align 4
  %16 = getelementptr inbounds nuw %struct.Header, ptr %6, i32 0, i32 0
  %17 = load ptr, ptr %3, align 4
  %18 = icmp ne ptr %17, null
  br i1 %18, label %19, label %21
19:
  %20 = load ptr, ptr %3, align 4
  br label %22
21:
  br label %22
22:
  %23 = phi ptr [ %20, %19 ], [ @.str.1, %21 ]
  store ptr %23, ptr %16, align 4
  %24 = getelementptr inbounds nuw %struct.Header, ptr %6, i32 0, i32 1
  %25 = load i32, ptr %4, align 4
  store i32 %25, ptr %24, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %15, ptr align 4 %6, i32 8, i1 false)
  %26 = load ptr, ptr %5, align 4
  %27 = getelementptr inbounds %struct.Header, ptr %26, i32 1
  ret ptr %27
}
define internal ptr @allocate_slowly(ptr noundef %0, i32 noundef %1) #5 {
  %3 = alloca ptr, align 4
  %4 = alloca i32, align 4
  %5 = alloca i32, align 4
  %6 = alloca ptr, align 4
  store ptr %0, ptr %3, align 4
  store i32 %1, ptr %4, align 4
  call void @claim_heap()
  %7 = load i32, ptr %4, align 4
  %8 = icmp ugt i32 %7, 1073741823
  br i1 %8, label %9, label %10
9:
  call void @fail(ptr noundef @.str.3, ptr noundef @.str.4) #13
  unreachable
10:
  %11 = load i32, ptr %4, align 4
  %12 = call i32 @size_with_header(i32 noundef %11)
  store i32 %12, ptr %5, align 4
  %13 = load i32, ptr %5, align 4
  %14 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 4), align 4
  %15 = ptrtoint ptr %14 to i32
  %16 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %17 = getelementptr inbounds nuw %struct.anon, ptr %16, i32 0, i32 0
  %18 = load ptr, ptr %17, align 4
  %19 = ptrtoint ptr %18 to i32
  %20 = sub i32 %15, %19
  %21 = icmp ugt i32 %13, %20
  br i1 %21, label %31, label %22
22:
  %23 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %24 = icmp ne i32 %23, 0
  br i1 %24, label %25, label %33
25:
  %26 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 9), align 4
  %27 = add i32 %26, 1
  store i32 %27, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 9), align 4
  %28 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %29 = urem i32 %27, %28
  %30 = icmp eq i32 %29, 0
  br i1 %30, label %31, label %33
31:
  %32 = load i32, ptr %5, align 4
  call void @collect(i32 noundef %32)
  br label %33
33:
  %34 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %35 = getelementptr inbounds nuw %struct.anon, ptr %34, i32 0, i32 0
  %36 = load ptr, ptr %35, align 4
  %37 = load i32, ptr %5, align 4
  %38 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %39 = icmp ne i32 %38, 0
  %40 = zext i1 %39 to i64
  %41 = select i1 %39, i32 0, i32 16384
  %42 = add i32 %37, %41
  %43 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 4), align 4
  %44 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %45 = getelementptr inbounds nuw %struct.anon, ptr %44, i32 0, i32 0
  %46 = load ptr, ptr %45, align 4
  %47 = ptrtoint ptr %43 to i32
  %48 = ptrtoint ptr %46 to i32
  %49 = sub i32 %47, %48
  %50 = call i32 @least(i32 noundef %42, i32 noundef %49)
  %51 = getelementptr inbounds nuw i8, ptr %36, i32 %50
  store ptr %51, ptr %6, align 4
  %52 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %53 = getelementptr inbounds nuw %struct.anon, ptr %52, i32 0, i32 1
  %54 = load ptr, ptr %53, align 4
  %55 = load ptr, ptr %6, align 4
  %56 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %57 = getelementptr inbounds nuw %struct.anon, ptr %56, i32 0, i32 1
  %58 = load ptr, ptr %57, align 4
  %59 = ptrtoint ptr %55 to i32
  %60 = ptrtoint ptr %58 to i32
  %61 = sub i32 %59, %60
  call void @llvm.memset.p0.i32(ptr align 1 %54, i8 0, i32 %61, i1 false)
  %62 = load ptr, ptr %6, align 4
  %63 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %64 = getelementptr inbounds nuw %struct.anon, ptr %63, i32 0, i32 1
  store ptr %62, ptr %64, align 4
  %65 = load ptr, ptr %3, align 4
  %66 = load i32, ptr %5, align 4
  %67 = call ptr @place_object(ptr noundef %65, i32 noundef %66)
  ret ptr %67
}
define void @landfall_gc_collect() #0 {
  call void @claim_heap()
  call void @collect(i32 noundef 0)
  ret void
}
define internal void @claim_heap() #0 {
  %1 = alloca i8, align 1
  %2 = alloca i8, align 1
  %3 = alloca i32, align 4
  %4 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %5 = getelementptr inbounds nuw %struct.anon, ptr %4, i32 0, i32 2
  %6 = load i8, ptr %5, align 4, !range !4, !noundef !5
  %7 = trunc i8 %6 to i1
  br i1 %7, label %8, label %9
8:
  br label %31
9:
  store i8 1, ptr %1, align 1
  %10 = load i8, ptr %1, align 1
  %11 = atomicrmw xchg ptr @heap, i8 %10 seq_cst, align 4
  store i8 %11, ptr %2, align 1
  %12 = load i8, ptr %2, align 1, !range !4, !noundef !5
  %13 = trunc i8 %12 to i1
  br i1 %13, label %14, label %15
14:
  call void @fail(ptr noundef @.str.5, ptr noundef @.str.1) #13
  unreachable
15:
  %16 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %17 = getelementptr inbounds nuw %struct.anon, ptr %16, i32 0, i32 2
  store i8 1, ptr %17, align 4
  %18 = call i32 @setting(ptr noundef @.str.6)
  store i32 %18, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %19 = call i32 @setting(ptr noundef @.str.7)
  store i32 %19, ptr %3, align 4
  %20 = load i32, ptr %3, align 4
  %21 = icmp ne i32 %20, 0
  br i1 %21, label %22, label %28
22:
  %23 = load i32, ptr %3, align 4
  %24 = icmp ult i32 %23, 4095
  br i1 %24, label %25, label %28
25:
  %26 = load i32, ptr %3, align 4
  %27 = mul i32 %26, 1048576
  br label %29
28:
  br label %29
29:
  %30 = phi i32 [ %27, %25 ], [ -1, %28 ]
  store i32 %30, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 7), align 4
  br label %31
31:
  ret void
}
define internal void @collect(i32 noundef %0) #0 {
  %2 = alloca i32, align 4
  %3 = alloca ptr, align 4
  %4 = alloca i32, align 4
  %5 = alloca %struct.Space, align 4
  %6 = alloca %struct.Copying, align 4
  %7 = alloca i32, align 4
  %8 = alloca ptr, align 4
  %9 = alloca ptr, align 4
  %10 = alloca i32, align 4
  %11 = alloca i32, align 4
  %12 = alloca i32, align 4
  store i32 %0, ptr %2, align 4
  store ptr @.str.9, ptr %3, align 4
  %13 = load i32, ptr %2, align 4
  %14 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 7), align 4
  %15 = icmp ugt i32 %13, %14
  br i1 %15, label %16, label %18
16:
  %17 = load ptr, ptr %3, align 4
  call void @fail(ptr noundef @.str.3, ptr noundef %17) #13
  unreachable
18:
  %19 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %20 = getelementptr inbounds nuw %struct.anon, ptr %19, i32 0, i32 0
  %21 = load ptr, ptr %20, align 4
  %22 = ptrtoint ptr %21 to i32
  %23 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), align 4
  %24 = ptrtoint ptr %23 to i32
  %25 = sub i32 %22, %24
  store i32 %25, ptr %4, align 4
  %26 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %27 = icmp ne i32 %26, 0
  br i1 %27, label %28, label %31
28:
  %29 = load i32, ptr %4, align 4
  %30 = mul i32 2, %29
  br label %33
31:
  %32 = load i32, ptr %4, align 4
  br label %33
33:
  %34 = phi i32 [ %30, %28 ], [ %32, %31 ]
  %35 = load i32, ptr %2, align 4
  %36 = add i32 %34, %35
  call void @next_space(ptr dead_on_unwind writable sret(%struct.Space) align 4 %5, i32 noundef %36)
  %37 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 0
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %37, ptr align 4 getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), i32 8, i1 false)
  %38 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 1
  %39 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 0
  %40 = load ptr, ptr %39, align 4
  store ptr %40, ptr %38, align 4
  %41 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 2
  store i32 0, ptr %41, align 4
  call void @landfall_gc_visit_stack(ptr noundef @forward, ptr noundef %6)
  store i32 0, ptr %7, align 4
  br label %42
42:
  %43 = load i32, ptr %7, align 4
  %44 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 4
  %45 = icmp ult i32 %43, %44
  br i1 %45, label %46, label %60
46:
  %47 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 4
  %48 = load i32, ptr %7, align 4
  %49 = getelementptr inbounds nuw ptr, ptr %47, i32 %48
  %50 = load ptr, ptr %49, align 4
  %51 = load ptr, ptr %50, align 4
  %52 = call ptr @forward(ptr noundef %51, ptr noundef %6)
  %53 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 4
  %54 = load i32, ptr %7, align 4
  %55 = getelementptr inbounds nuw ptr, ptr %53, i32 %54
  %56 = load ptr, ptr %55, align 4
  store ptr %52, ptr %56, align 4
  br label %57
57:
  %58 = load i32, ptr %7, align 4
  %59 = add i32 %58, 1
  store i32 %59, ptr %7, align 4
  br label %42, !llvm.loop !12
60:
  %61 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 0
  %62 = load ptr, ptr %61, align 4
  store ptr %62, ptr %8, align 4
  br label %63
63:
  %64 = load ptr, ptr %8, align 4
  %65 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 1
  %66 = load ptr, ptr %65, align 4
  %67 = icmp ult ptr %64, %66
  br i1 %67, label %68, label %90
68:
  %69 = load ptr, ptr %8, align 4
  store ptr %69, ptr %9, align 4
  %70 = load ptr, ptr %9, align 4
  %71 = getelementptr inbounds nuw %struct.Header, ptr %70, i32 0, i32 0
  %72 = load ptr, ptr %71, align 4
  %73 = icmp ne ptr %72, null
  br i1 %73, label %74, label %76
74:
  %75 = load ptr, ptr %9, align 4
  call void @forward_fields(ptr noundef %75, ptr noundef %6)
  br label %76
76:
  %77 = load ptr, ptr %9, align 4
  %78 = getelementptr inbounds nuw %struct.Header, ptr %77, i32 0, i32 0
  %79 = load ptr, ptr %78, align 4
  %80 = icmp ne ptr %79, null
  br i1 %80, label %81, label %85
81:
  %82 = load ptr, ptr %9, align 4
  %83 = getelementptr inbounds nuw %struct.Header, ptr %82, i32 0, i32 1
  %84 = load i32, ptr %83, align 4
  br label %86
85:
  br label %86
86:
  %87 = phi i32 [ %84, %81 ], [ 8, %85 ]
  %88 = load ptr, ptr %8, align 4
  %89 = getelementptr inbounds nuw i8, ptr %88, i32 %87
  store ptr %89, ptr %8, align 4
  br label %63, !llvm.loop !13
90:
  %91 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 1
  %92 = load ptr, ptr %91, align 4
  %93 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 0
  %94 = load ptr, ptr %93, align 4
  %95 = ptrtoint ptr %92 to i32
  %96 = ptrtoint ptr %94 to i32
  %97 = sub i32 %95, %96
  store i32 %97, ptr %10, align 4
  %98 = load i32, ptr %10, align 4
  %99 = load i32, ptr %2, align 4
  %100 = add i32 %98, %99
  store i32 %100, ptr %11, align 4
  %101 = load i32, ptr %11, align 4
  %102 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 7), align 4
  %103 = icmp ugt i32 %101, %102
  br i1 %103, label %104, label %106
104:
  %105 = load ptr, ptr %3, align 4
  call void @fail(ptr noundef @.str.3, ptr noundef %105) #13
  unreachable
106:
  %107 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), align 4
  %108 = load i32, ptr getelementptr inbounds nuw (%struct.Space, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), i32 0, i32 1), align 4
  call void @retire(ptr %107, i32 %108)
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), ptr align 4 %5, i32 8, i1 false)
  %109 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 10), align 4
  %110 = add i32 %109, 1
  store i32 %110, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 10), align 4
  %111 = load i32, ptr %10, align 4
  %112 = mul i32 2, %111
  %113 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 7), align 4
  %114 = load i32, ptr %11, align 4
  %115 = sub i32 %113, %114
  %116 = call i32 @least(i32 noundef %112, i32 noundef %115)
  %117 = call i32 @greatest(i32 noundef 4194304, i32 noundef %116)
  store i32 %117, ptr %12, align 4
  %118 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 0
  %119 = load ptr, ptr %118, align 4
  %120 = load i32, ptr %11, align 4
  %121 = getelementptr inbounds nuw i8, ptr %119, i32 %120
  %122 = load i32, ptr %12, align 4
  %123 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 1
  %124 = load i32, ptr %123, align 4
  %125 = load i32, ptr %11, align 4
  %126 = sub i32 %124, %125
  %127 = call i32 @least(i32 noundef %122, i32 noundef %126)
  %128 = getelementptr inbounds nuw i8, ptr %121, i32 %127
  store ptr %128, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 4), align 4
  %129 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 1
  %130 = load ptr, ptr %129, align 4
  %131 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %132 = getelementptr inbounds nuw %struct.anon, ptr %131, i32 0, i32 1
  store ptr %130, ptr %132, align 4
  %133 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %134 = getelementptr inbounds nuw %struct.anon, ptr %133, i32 0, i32 0
  store ptr %130, ptr %134, align 4
  ret void
}
define void @landfall_gc_add_root(ptr noundef %0) #0 {
  %2 = alloca ptr, align 4
  store ptr %0, ptr %2, align 4
  call void @claim_heap()
  %3 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 4
  %4 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 4
  %5 = call ptr @with_room(ptr noundef %3, i32 noundef %4, i32 noundef 4)
  store ptr %5, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 4
  %6 = load ptr, ptr %2, align 4
  %7 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 4
  %8 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 4
  %9 = add i32 %8, 1
  store i32 %9, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 4
  %10 = getelementptr inbounds nuw ptr, ptr %7, i32 %8
  store ptr %6, ptr %10, align 4
  ret void
}
define internal ptr @with_room(ptr noundef %0, i32 noundef %1, i32 noundef %2) #0 {
  %4 = alloca ptr, align 4
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  %7 = alloca i8, align 1
  store ptr %0, ptr %4, align 4
  store i32 %1, ptr %5, align 4
  store i32 %2, ptr %6, align 4
  %8 = load ptr, ptr %4, align 4
  %9 = icmp ne ptr %8, null
  br i1 %9, label %10, label %22
10:
  %11 = load i32, ptr %5, align 4
  %12 = icmp uge i32 %11, 64
  br i1 %12, label %13, label %20
13:
  %14 = load i32, ptr %5, align 4
  %15 = load i32, ptr %5, align 4
  %16 = sub i32 %15, 1
  %17 = and i32 %14, %16
  %18 = icmp ne i32 %17, 0
  %19 = xor i1 %18, true
  br label %20
20:
  %21 = phi i1 [ false, %10 ], [ %19, %13 ]
  br label %22
22:
  %23 = phi i1 [ true, %3 ], [ %21, %20 ]
  %24 = zext i1 %23 to i8
  store i8 %24, ptr %7, align 1
  %25 = load i8, ptr %7, align 1, !range !4, !noundef !5
  %26 = trunc i8 %25 to i1
  br i1 %26, label %27, label %42
27:
  %28 = load ptr, ptr %4, align 4
  %29 = load i32, ptr %5, align 4
  %30 = icmp ult i32 %29, 64
  br i1 %30, label %31, label %32
31:
  br label %35
32:
  %33 = load i32, ptr %5, align 4
  %34 = mul i32 2, %33
  br label %35
35:
  %36 = phi i32 [ 64, %31 ], [ %34, %32 ]
  %37 = load i32, ptr %6, align 4
  %38 = mul i32 %36, %37
  %39 = call ptr @realloc(ptr noundef %28, i32 noundef %38) #14
  store ptr %39, ptr %4, align 4
  %40 = icmp ne ptr %39, null
  br i1 %40, label %42, label %41
41:
  call void @fail(ptr noundef @.str.3, ptr noundef @.str.12) #13
  unreachable
42:
  %43 = load ptr, ptr %4, align 4
  ret ptr %43
}
define void @landfall_gc_remove_root(ptr noundef %0) #0 {
  %2 = alloca ptr, align 4
  %3 = alloca i32, align 4
  store ptr %0, ptr %2, align 4
  call void @claim_heap()
  %4 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 4
  store i32 %4, ptr %3, align 4
  br label %5
5:
  %6 = load i32, ptr %3, align 4
  %7 = add i32 %6, -1
  store i32 %7, ptr %3, align 4
  %8 = icmp ugt i32 %6, 0
  br i1 %8, label %9, label %26
9:
  %10 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 4
  %11 = load i32, ptr %3, align 4
  %12 = getelementptr inbounds nuw ptr, ptr %10, i32 %11
  %13 = load ptr, ptr %12, align 4
  %14 = load ptr, ptr %2, align 4
  %15 = icmp eq ptr %13, %14
  br i1 %15, label %16, label %25
16:
  %17 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 4
  %18 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 4
  %19 = add i32 %18, -1
  store i32 %19, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 4
  %20 = getelementptr inbounds nuw ptr, ptr %17, i32 %19
  %21 = load ptr, ptr %20, align 4
  %22 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 4
  %23 = load i32, ptr %3, align 4
  %24 = getelementptr inbounds nuw ptr, ptr %22, i32 %23
  store ptr %21, ptr %24, align 4
  ret void
25:
  br label %5, !llvm.loop !14
26:
  call void @fail(ptr noundef @.str, ptr noundef @.str.1) #13
  unreachable
}
define internal void @fail(ptr noundef %0, ptr noundef %1) #6 {
  %3 = alloca ptr, align 4
  %4 = alloca ptr, align 4
  %5 = alloca [4 x ptr], align 4
  %6 = alloca i32, align 4
  store ptr %0, ptr %3, align 4
  store ptr %1, ptr %4, align 4
  %7 = call i32 @fflush(ptr noundef null)
  store ptr @.str.14, ptr %5, align 4
  %8 = getelementptr inbounds ptr, ptr %5, i32 1
  %9 = load ptr, ptr %3, align 4
  store ptr %9, ptr %8, align 4
  %10 = getelementptr inbounds ptr, ptr %5, i32 2
  %11 = load ptr, ptr %4, align 4
  store ptr %11, ptr %10, align 4
  %12 = getelementptr inbounds ptr, ptr %5, i32 3
  store ptr @.str.15, ptr %12, align 4
  store i32 0, ptr %6, align 4
  br label %13
13:
  %14 = load i32, ptr %6, align 4
  %15 = icmp slt i32 %14, 4
  br i1 %15, label %16, label %25
16:
  %17 = load i32, ptr %6, align 4
  %18 = getelementptr inbounds [4 x ptr], ptr %5, i32 0, i32 %17
  %19 = load ptr, ptr %18, align 4
  %20 = load ptr, ptr @stderr, align 4
  %21 = call i32 @fputs(ptr noundef %19, ptr noundef %20)
  br label %22
22:
  %23 = load i32, ptr %6, align 4
  %24 = add nsw i32 %23, 1
  store i32 %24, ptr %6, align 4
  br label %13, !llvm.loop !15
25:
  %26 = load ptr, ptr @stderr, align 4
  %27 = call i32 @fflush(ptr noundef %26)
  call void @_Exit(i32 noundef 71) #15
  unreachable
}
define internal void @read_images_early() #0 {
  call void @lock_maps()
  call void @find_tables()
  call void @unlock_maps()
  ret void
}
define internal void @find_tables() #0 {
  %1 = alloca i32, align 4
  %2 = alloca i32, align 4
  store i32 0, ptr %1, align 4
  br label %3
3:
  %4 = load i32, ptr %1, align 4
  %5 = load i32, ptr @table_count, align 4
  %6 = icmp ult i32 %4, %5
  br i1 %6, label %7, label %24
7:
  %8 = load ptr, ptr @tables, align 4
  %9 = load i32, ptr %1, align 4
  %10 = getelementptr inbounds nuw %struct.Table, ptr %8, i32 %9
  %11 = getelementptr inbounds nuw %struct.Table, ptr %10, i32 0, i32 0
  %12 = getelementptr inbounds nuw %struct.Image, ptr %11, i32 0, i32 0
  %13 = load i32, ptr %12, align 4
  %14 = icmp ne i32 %13, 0
  %15 = xor i1 %14, true
  %16 = load ptr, ptr @tables, align 4
  %17 = load i32, ptr %1, align 4
  %18 = getelementptr inbounds nuw %struct.Table, ptr %16, i32 %17
  %19 = getelementptr inbounds nuw %struct.Table, ptr %18, i32 0, i32 3
  %20 = zext i1 %15 to i8
  store i8 %20, ptr %19, align 4
  br label %21
21:
  %22 = load i32, ptr %1, align 4
  %23 = add i32 %22, 1
  store i32 %23, ptr %1, align 4
  br label %3, !llvm.loop !16
24:
  call void @list_images()
  %25 = load i32, ptr @table_count, align 4
  store i32 %25, ptr %2, align 4
  br label %26
26:
  %27 = load i32, ptr %2, align 4
  %28 = add i32 %27, -1
  store i32 %28, ptr %2, align 4
  %29 = icmp ugt i32 %27, 0
  br i1 %29, label %30, label %40
30:
  %31 = load ptr, ptr @tables, align 4
  %32 = load i32, ptr %2, align 4
  %33 = getelementptr inbounds nuw %struct.Table, ptr %31, i32 %32
  %34 = getelementptr inbounds nuw %struct.Table, ptr %33, i32 0, i32 3
  %35 = load i8, ptr %34, align 4, !range !4, !noundef !5
  %36 = trunc i8 %35 to i1
  br i1 %36, label %39, label %37
37:
  %38 = load i32, ptr %2, align 4
  call void @drop_table(i32 noundef %38)
  br label %39
39:
  br label %26, !llvm.loop !17
40:
  ret void
}
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #1
define internal ptr @index_object(ptr noundef %0) #0 {
  %2 = alloca ptr, align 4
  %3 = alloca ptr, align 4
  %4 = alloca ptr, align 4
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  %7 = alloca ptr, align 4
  %8 = alloca %struct.Site, align 4
  %9 = alloca i32, align 4
  store ptr %0, ptr %2, align 4
  %10 = load ptr, ptr %2, align 4
  %11 = getelementptr inbounds nuw %struct.MapHeader, ptr %10, i32 0, i32 0
  %12 = load i8, ptr %11, align 4
  %13 = zext i8 %12 to i32
  %14 = icmp ne i32 %13, 3
  br i1 %14, label %15, label %16
15:
  call void @fail(ptr noundef @.str.2, ptr noundef @.str.1) #13
  unreachable
16:
  %17 = load ptr, ptr %2, align 4
  %18 = getelementptr inbounds %struct.MapHeader, ptr %17, i32 1
  store ptr %18, ptr %3, align 4
  %19 = load ptr, ptr %3, align 4
  %20 = load ptr, ptr %2, align 4
  %21 = getelementptr inbounds nuw %struct.MapHeader, ptr %20, i32 0, i32 2
  %22 = load i32, ptr %21, align 4
  %23 = getelementptr inbounds nuw %struct.MapFunction, ptr %19, i32 %22
  %24 = load ptr, ptr %2, align 4
  %25 = getelementptr inbounds nuw %struct.MapHeader, ptr %24, i32 0, i32 3
  %26 = load i32, ptr %25, align 4
  %27 = mul i32 8, %26
  %28 = getelementptr inbounds nuw i8, ptr %23, i32 %27
  store ptr %28, ptr %4, align 4
  store i32 0, ptr %5, align 4
  br label %29
29:
  %30 = load i32, ptr %5, align 4
  %31 = load ptr, ptr %2, align 4
  %32 = getelementptr inbounds nuw %struct.MapHeader, ptr %31, i32 0, i32 2
  %33 = load i32, ptr %32, align 4
  %34 = icmp ult i32 %30, %33
  br i1 %34, label %35, label %97
35:
  %36 = load ptr, ptr %3, align 4
  %37 = load i32, ptr %5, align 4
  %38 = getelementptr inbounds nuw %struct.MapFunction, ptr %36, i32 %37
  %39 = getelementptr inbounds nuw %struct.MapFunction, ptr %38, i32 0, i32 2
  %40 = load i64, ptr %39, align 4
  %41 = trunc i64 %40 to i32
  store i32 %41, ptr %6, align 4
  br label %42
42:
  %43 = load i32, ptr %6, align 4
  %44 = icmp ugt i32 %43, 0
  br i1 %44, label %45, label %93
45:
  %46 = load ptr, ptr %4, align 4
  store ptr %46, ptr %7, align 4
  %47 = load ptr, ptr %7, align 4
  %48 = call zeroext i1 @is_safepoint(ptr noundef %47)
  br i1 %48, label %49, label %70
49:
  %50 = load ptr, ptr @sites, align 4
  %51 = load i32, ptr @site_count, align 4
  %52 = call ptr @with_room(ptr noundef %50, i32 noundef %51, i32 noundef 8)
  store ptr %52, ptr @sites, align 4
  %53 = load ptr, ptr @sites, align 4
  %54 = load i32, ptr @site_count, align 4
  %55 = add i32 %54, 1
  store i32 %55, ptr @site_count, align 4
  %56 = getelementptr inbounds nuw %struct.Site, ptr %53, i32 %54
  %57 = getelementptr inbounds nuw %struct.Site, ptr %8, i32 0, i32 0
  %58 = load ptr, ptr %3, align 4
  %59 = load i32, ptr %5, align 4
  %60 = getelementptr inbounds nuw %struct.MapFunction, ptr %58, i32 %59
  %61 = getelementptr inbounds nuw %struct.MapFunction, ptr %60, i32 0, i32 0
  %62 = load i64, ptr %61, align 4
  %63 = trunc i64 %62 to i32
  %64 = load ptr, ptr %7, align 4
  %65 = getelementptr inbounds nuw %struct.Record, ptr %64, i32 0, i32 1
  %66 = load i32, ptr %65, align 4
  %67 = add i32 %63, %66
  store i32 %67, ptr %57, align 4
  %68 = getelementptr inbounds nuw %struct.Site, ptr %8, i32 0, i32 1
  %69 = load ptr, ptr %7, align 4
  store ptr %69, ptr %68, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %56, ptr align 4 %8, i32 8, i1 false)
  br label %70
70:
  %71 = load ptr, ptr %7, align 4
  %72 = getelementptr inbounds nuw %struct.Record, ptr %71, i32 0, i32 3
  %73 = load i16, ptr %72, align 2
  %74 = zext i16 %73 to i32
  %75 = mul i32 %74, 12
  %76 = add i32 16, %75
  %77 = call i32 @padded(i32 noundef %76)
  %78 = load ptr, ptr %4, align 4
  %79 = getelementptr inbounds nuw i8, ptr %78, i32 %77
  store ptr %79, ptr %4, align 4
  %80 = load ptr, ptr %4, align 4
  %81 = getelementptr inbounds i16, ptr %80, i32 1
  %82 = load i16, ptr %81, align 2
  %83 = zext i16 %82 to i32
  store i32 %83, ptr %9, align 4
  %84 = load i32, ptr %9, align 4
  %85 = mul i32 4, %84
  %86 = add i32 4, %85
  %87 = call i32 @padded(i32 noundef %86)
  %88 = load ptr, ptr %4, align 4
  %89 = getelementptr inbounds nuw i8, ptr %88, i32 %87
  store ptr %89, ptr %4, align 4
  br label %90
90:
  %91 = load i32, ptr %6, align 4
  %92 = add i32 %91, -1
  store i32 %92, ptr %6, align 4
  br label %42, !llvm.loop !18
93:
  br label %94
94:
  %95 = load i32, ptr %5, align 4
  %96 = add i32 %95, 1
  store i32 %96, ptr %5, align 4
  br label %29, !llvm.loop !19
97:
  %98 = load ptr, ptr %4, align 4
  ret ptr %98
}
declare void @qsort(ptr noundef, i32 noundef, i32 noundef, ptr noundef) #7
define internal i32 @compare_sites(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 4
  %4 = alloca ptr, align 4
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  store ptr %0, ptr %3, align 4
  store ptr %1, ptr %4, align 4
  %7 = load ptr, ptr %3, align 4
  %8 = getelementptr inbounds nuw %struct.Site, ptr %7, i32 0, i32 0
  %9 = load i32, ptr %8, align 4
  store i32 %9, ptr %5, align 4
  %10 = load ptr, ptr %4, align 4
  %11 = getelementptr inbounds nuw %struct.Site, ptr %10, i32 0, i32 0
  %12 = load i32, ptr %11, align 4
  store i32 %12, ptr %6, align 4
  %13 = load i32, ptr %5, align 4
  %14 = load i32, ptr %6, align 4
  %15 = icmp ugt i32 %13, %14
  %16 = zext i1 %15 to i32
  %17 = load i32, ptr %5, align 4
  %18 = load i32, ptr %6, align 4
  %19 = icmp ult i32 %17, %18
  %20 = zext i1 %19 to i32
  %21 = sub nsw i32 %16, %20
  ret i32 %21
}
define internal zeroext i1 @is_safepoint(ptr noundef %0) #0 {
  %2 = alloca i1, align 1
  %3 = alloca ptr, align 4
  %4 = alloca i32, align 4
  store ptr %0, ptr %3, align 4
  store i32 0, ptr %4, align 4
  br label %5
5:
  %6 = load i32, ptr %4, align 4
  %7 = icmp slt i32 %6, 3
  br i1 %7, label %8, label %29
8:
  %9 = load i32, ptr %4, align 4
  %10 = load ptr, ptr %3, align 4
  %11 = getelementptr inbounds nuw %struct.Record, ptr %10, i32 0, i32 3
  %12 = load i16, ptr %11, align 2
  %13 = zext i16 %12 to i32
  %14 = icmp sge i32 %9, %13
  br i1 %14, label %24, label %15
15:
  %16 = load ptr, ptr %3, align 4
  %17 = getelementptr inbounds nuw %struct.Record, ptr %16, i32 0, i32 4
  %18 = load i32, ptr %4, align 4
  %19 = getelementptr inbounds [0 x %struct.Location], ptr %17, i32 0, i32 %18
  %20 = getelementptr inbounds nuw %struct.Location, ptr %19, i32 0, i32 0
  %21 = load i8, ptr %20, align 4
  %22 = zext i8 %21 to i32
  %23 = icmp ne i32 %22, 4
  br i1 %23, label %24, label %25
24:
  store i1 false, ptr %2, align 1
  br label %30
25:
  br label %26
26:
  %27 = load i32, ptr %4, align 4
  %28 = add nsw i32 %27, 1
  store i32 %28, ptr %4, align 4
  br label %5, !llvm.loop !20
29:
  store i1 true, ptr %2, align 1
  br label %30
30:
  %31 = load i1, ptr %2, align 1
  ret i1 %31
}
define internal i32 @padded(i32 noundef %0) #0 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4
  %3 = load i32, ptr %2, align 4
  %4 = add i32 %3, 7
  %5 = and i32 %4, -8
  ret i32 %5
}
define internal i32 @least(i32 noundef %0, i32 noundef %1) #0 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  store i32 %0, ptr %3, align 4
  store i32 %1, ptr %4, align 4
  %5 = load i32, ptr %3, align 4
  %6 = load i32, ptr %4, align 4
  %7 = icmp ult i32 %5, %6
  br i1 %7, label %8, label %10
8:
  %9 = load i32, ptr %3, align 4
  br label %12
10:
  %11 = load i32, ptr %4, align 4
  br label %12
12:
  %13 = phi i32 [ %9, %8 ], [ %11, %10 ]
  ret i32 %13
}
define internal i32 @setting(ptr noundef %0) #0 {
  %2 = alloca i32, align 4
  %3 = alloca ptr, align 4
  %4 = alloca ptr, align 4
  %5 = alloca ptr, align 4
  %6 = alloca i32, align 4
  store ptr %0, ptr %3, align 4
  %7 = load ptr, ptr %3, align 4
  %8 = call ptr @getenv(ptr noundef %7) #12
  store ptr %8, ptr %4, align 4
  %9 = load ptr, ptr %4, align 4
  %10 = icmp ne ptr %9, null
  br i1 %10, label %12, label %11
11:
  store i32 0, ptr %2, align 4
  br label %28
12:
  %13 = load ptr, ptr %4, align 4
  %14 = call i32 @strtoul(ptr noundef %13, ptr noundef %5, i32 noundef 10) #12
  store i32 %14, ptr %6, align 4
  %15 = load ptr, ptr %5, align 4
  %16 = load i8, ptr %15, align 1
  %17 = sext i8 %16 to i32
  %18 = icmp ne i32 %17, 0
  br i1 %18, label %24, label %19
19:
  %20 = load ptr, ptr %4, align 4
  %21 = load i8, ptr %20, align 1
  %22 = sext i8 %21 to i32
  %23 = icmp eq i32 %22, 45
  br i1 %23, label %24, label %26
24:
  %25 = load ptr, ptr %3, align 4
  call void @fail(ptr noundef %25, ptr noundef @.str.8) #13
  unreachable
26:
  %27 = load i32, ptr %6, align 4
  store i32 %27, ptr %2, align 4
  br label %28
28:
  %29 = load i32, ptr %2, align 4
  ret i32 %29
}
declare ptr @getenv(ptr noundef) #3
declare i32 @strtoul(ptr noundef, ptr noundef, i32 noundef) #3
define internal void @next_space(ptr dead_on_unwind noalias writable sret(%struct.Space) align 4 %0, i32 noundef %1) #0 {
  %3 = alloca ptr, align 4
  %4 = alloca i32, align 4
  %5 = alloca i32, align 4
  %6 = alloca %struct.Space, align 4
  %7 = alloca i32, align 4
  %8 = alloca %struct.Space, align 4
  store ptr %0, ptr %3, align 4
  store i32 %1, ptr %4, align 4
  %9 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %10 = icmp ne i32 %9, 0
  %11 = zext i1 %10 to i64
  %12 = select i1 %10, i32 65536, i32 8388608
  store i32 %12, ptr %5, align 4
  br label %13
13:
  %14 = load i32, ptr %5, align 4
  %15 = udiv i32 %14, 2
  %16 = load i32, ptr %4, align 4
  %17 = icmp ult i32 %15, %16
  br i1 %17, label %18, label %21
18:
  %19 = load i32, ptr %5, align 4
  %20 = icmp ule i32 %19, 1073741823
  br label %21
21:
  %22 = phi i1 [ false, %13 ], [ %20, %18 ]
  br i1 %22, label %23, label %26
23:
  %24 = load i32, ptr %5, align 4
  %25 = mul i32 %24, 2
  store i32 %25, ptr %5, align 4
  br label %13, !llvm.loop !21
26:
  %27 = load i32, ptr getelementptr inbounds nuw (%struct.Space, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), i32 0, i32 1), align 4
  %28 = load i32, ptr %5, align 4
  %29 = load i32, ptr %4, align 4
  %30 = call i32 @greatest(i32 noundef %28, i32 noundef %29)
  %31 = icmp uge i32 %27, %30
  br i1 %31, label %32, label %40
32:
  %33 = load i32, ptr getelementptr inbounds nuw (%struct.Space, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), i32 0, i32 1), align 4
  %34 = udiv i32 %33, 4
  %35 = load i32, ptr %5, align 4
  %36 = icmp ule i32 %34, %35
  br i1 %36, label %37, label %40
37:
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %0, ptr align 4 getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), i32 8, i1 false)
  %38 = getelementptr inbounds nuw %struct.Space, ptr %6, i32 0, i32 0
  store ptr null, ptr %38, align 4
  %39 = getelementptr inbounds nuw %struct.Space, ptr %6, i32 0, i32 1
  store i32 0, ptr %39, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), ptr align 4 %6, i32 8, i1 false)
  br label %76
40:
  call void @release(ptr noundef getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2))
  %41 = getelementptr inbounds nuw %struct.Space, ptr %0, i32 0, i32 0
  %42 = load i32, ptr %5, align 4
  %43 = load i32, ptr %4, align 4
  %44 = icmp uge i32 %42, %43
  br i1 %44, label %45, label %48
45:
  %46 = load i32, ptr %5, align 4
  %47 = call ptr @map_pages(i32 noundef %46)
  br label %49
48:
  br label %49
49:
  %50 = phi ptr [ %47, %45 ], [ null, %48 ]
  store ptr %50, ptr %41, align 4
  %51 = getelementptr inbounds nuw %struct.Space, ptr %0, i32 0, i32 1
  %52 = load i32, ptr %5, align 4
  store i32 %52, ptr %51, align 4
  %53 = load i32, ptr %4, align 4
  %54 = load i32, ptr %4, align 4
  %55 = udiv i32 %54, 8
  %56 = add i32 %53, %55
  store i32 %56, ptr %7, align 4
  %57 = getelementptr inbounds nuw %struct.Space, ptr %0, i32 0, i32 0
  %58 = load ptr, ptr %57, align 4
  %59 = icmp ne ptr %58, null
  br i1 %59, label %70, label %60
60:
  %61 = load i32, ptr %7, align 4
  %62 = load i32, ptr %4, align 4
  %63 = icmp uge i32 %61, %62
  br i1 %63, label %64, label %70
64:
  %65 = getelementptr inbounds nuw %struct.Space, ptr %8, i32 0, i32 0
  %66 = load i32, ptr %7, align 4
  %67 = call ptr @map_pages(i32 noundef %66)
  store ptr %67, ptr %65, align 4
  %68 = getelementptr inbounds nuw %struct.Space, ptr %8, i32 0, i32 1
  %69 = load i32, ptr %7, align 4
  store i32 %69, ptr %68, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %0, ptr align 4 %8, i32 8, i1 false)
  br label %70
70:
  %71 = getelementptr inbounds nuw %struct.Space, ptr %0, i32 0, i32 0
  %72 = load ptr, ptr %71, align 4
  %73 = icmp ne ptr %72, null
  br i1 %73, label %75, label %74
74:
  call void @fail(ptr noundef @.str.3, ptr noundef @.str.10) #13
  unreachable
75:
  br label %76
76:
  ret void
}
define internal ptr @forward(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 4
  %4 = alloca ptr, align 4
  %5 = alloca ptr, align 4
  %6 = alloca ptr, align 4
  %7 = alloca i32, align 4
  %8 = alloca ptr, align 4
  %9 = alloca ptr, align 4
  %10 = alloca %struct.Header, align 4
  store ptr %0, ptr %4, align 4
  store ptr %1, ptr %5, align 4
  %11 = load ptr, ptr %5, align 4
  store ptr %11, ptr %6, align 4
  %12 = load ptr, ptr %6, align 4
  %13 = getelementptr inbounds nuw %struct.Copying, ptr %12, i32 0, i32 0
  %14 = load ptr, ptr %4, align 4
  %15 = getelementptr inbounds nuw %struct.Space, ptr %13, i32 0, i32 0
  %16 = load ptr, ptr %15, align 4
  %17 = getelementptr inbounds nuw %struct.Space, ptr %13, i32 0, i32 1
  %18 = load i32, ptr %17, align 4
  %19 = call zeroext i1 @holds(ptr %16, i32 %18, ptr noundef %14)
  br i1 %19, label %45, label %20
20:
  store i32 0, ptr %7, align 4
  br label %21
21:
  %22 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %23 = icmp ne i32 %22, 0
  br i1 %23, label %24, label %27
24:
  %25 = load i32, ptr %7, align 4
  %26 = icmp slt i32 %25, 8
  br label %27
27:
  %28 = phi i1 [ false, %21 ], [ %26, %24 ]
  br i1 %28, label %29, label %43
29:
  %30 = load i32, ptr %7, align 4
  %31 = getelementptr inbounds [8 x %struct.Space], ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 3), i32 0, i32 %30
  %32 = load ptr, ptr %4, align 4
  %33 = getelementptr inbounds nuw %struct.Space, ptr %31, i32 0, i32 0
  %34 = load ptr, ptr %33, align 4
  %35 = getelementptr inbounds nuw %struct.Space, ptr %31, i32 0, i32 1
  %36 = load i32, ptr %35, align 4
  %37 = call zeroext i1 @holds(ptr %34, i32 %36, ptr noundef %32)
  br i1 %37, label %38, label %39
38:
  call void @fail(ptr noundef @.str.11, ptr noundef @.str.1) #13
  unreachable
39:
  br label %40
40:
  %41 = load i32, ptr %7, align 4
  %42 = add nsw i32 %41, 1
  store i32 %42, ptr %7, align 4
  br label %21, !llvm.loop !22
43:
  %44 = load ptr, ptr %4, align 4
  store ptr %44, ptr %3, align 4
  br label %93
45:
  %46 = load ptr, ptr %4, align 4
  %47 = getelementptr inbounds %struct.Header, ptr %46, i32 -1
  store ptr %47, ptr %8, align 4
  %48 = load ptr, ptr %8, align 4
  %49 = getelementptr inbounds nuw %struct.Header, ptr %48, i32 0, i32 1
  %50 = load i32, ptr %49, align 4
  %51 = icmp ne i32 %50, 0
  br i1 %51, label %52, label %89
52:
  %53 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %54 = icmp ne i32 %53, 0
  br i1 %54, label %55, label %69
55:
  %56 = load ptr, ptr %6, align 4
  %57 = getelementptr inbounds nuw %struct.Copying, ptr %56, i32 0, i32 2
  %58 = load i32, ptr %57, align 4
  %59 = add i32 %58, 1
  store i32 %59, ptr %57, align 4
  %60 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 10), align 4
  %61 = add i32 %58, %60
  %62 = urem i32 %61, 3
  %63 = icmp ne i32 %62, 0
  br i1 %63, label %64, label %69
64:
  %65 = load ptr, ptr %6, align 4
  %66 = getelementptr inbounds nuw %struct.Copying, ptr %65, i32 0, i32 1
  %67 = load ptr, ptr %66, align 4
  %68 = getelementptr inbounds i8, ptr %67, i32 8
  store ptr %68, ptr %66, align 4
  br label %69
69:
  %70 = load ptr, ptr %6, align 4
  %71 = getelementptr inbounds nuw %struct.Copying, ptr %70, i32 0, i32 1
  %72 = load ptr, ptr %71, align 4
  %73 = load ptr, ptr %8, align 4
  %74 = load ptr, ptr %8, align 4
  %75 = getelementptr inbounds nuw %struct.Header, ptr %74, i32 0, i32 1
  %76 = load i32, ptr %75, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 1 %72, ptr align 4 %73, i32 %76, i1 false)
  store ptr %72, ptr %9, align 4
  %77 = load ptr, ptr %8, align 4
  %78 = getelementptr inbounds nuw %struct.Header, ptr %77, i32 0, i32 1
  %79 = load i32, ptr %78, align 4
  %80 = load ptr, ptr %6, align 4
  %81 = getelementptr inbounds nuw %struct.Copying, ptr %80, i32 0, i32 1
  %82 = load ptr, ptr %81, align 4
  %83 = getelementptr inbounds nuw i8, ptr %82, i32 %79
  store ptr %83, ptr %81, align 4
  %84 = load ptr, ptr %8, align 4
  %85 = getelementptr inbounds nuw %struct.Header, ptr %10, i32 0, i32 0
  %86 = load ptr, ptr %9, align 4
  %87 = getelementptr inbounds %struct.Header, ptr %86, i32 1
  store ptr %87, ptr %85, align 4
  %88 = getelementptr inbounds nuw %struct.Header, ptr %10, i32 0, i32 1
  store i32 0, ptr %88, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %84, ptr align 4 %10, i32 8, i1 false)
  br label %89
89:
  %90 = load ptr, ptr %8, align 4
  %91 = getelementptr inbounds nuw %struct.Header, ptr %90, i32 0, i32 0
  %92 = load ptr, ptr %91, align 4
  store ptr %92, ptr %3, align 4
  br label %93
93:
  %94 = load ptr, ptr %3, align 4
  ret ptr %94
}
define internal void @forward_fields(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 4
  %4 = alloca ptr, align 4
  %5 = alloca ptr, align 4
  %6 = alloca ptr, align 4
  %7 = alloca ptr, align 4
  %8 = alloca ptr, align 4
  store ptr %0, ptr %3, align 4
  store ptr %1, ptr %4, align 4
  %9 = load ptr, ptr %3, align 4
  %10 = getelementptr inbounds %struct.Header, ptr %9, i32 1
  store ptr %10, ptr %5, align 4
  %11 = load ptr, ptr %3, align 4
  %12 = load ptr, ptr %3, align 4
  %13 = getelementptr inbounds nuw %struct.Header, ptr %12, i32 0, i32 1
  %14 = load i32, ptr %13, align 4
  %15 = getelementptr inbounds nuw i8, ptr %11, i32 %14
  store ptr %15, ptr %6, align 4
  %16 = load ptr, ptr %3, align 4
  %17 = getelementptr inbounds nuw %struct.Header, ptr %16, i32 0, i32 0
  %18 = load ptr, ptr %17, align 4
  store ptr %18, ptr %7, align 4
  store ptr @.str.1, ptr %8, align 4
  br label %19
19:
  %20 = load ptr, ptr %5, align 4
  %21 = load ptr, ptr %6, align 4
  %22 = icmp ult ptr %20, %21
  br i1 %22, label %23, label %61
23:
  %24 = load ptr, ptr %7, align 4
  %25 = load i8, ptr %24, align 1
  %26 = sext i8 %25 to i32
  %27 = icmp eq i32 %26, 42
  br i1 %27, label %28, label %31
28:
  %29 = load ptr, ptr %7, align 4
  %30 = getelementptr inbounds nuw i8, ptr %29, i32 1
  store ptr %30, ptr %7, align 4
  store ptr %30, ptr %8, align 4
  br label %31
31:
  %32 = load ptr, ptr %7, align 4
  %33 = load i8, ptr %32, align 1
  %34 = icmp ne i8 %33, 0
  br i1 %34, label %37, label %35
35:
  %36 = load ptr, ptr %8, align 4
  store ptr %36, ptr %7, align 4
  br label %37
37:
  %38 = load ptr, ptr %7, align 4
  %39 = load i8, ptr %38, align 1
  %40 = icmp ne i8 %39, 0
  br i1 %40, label %42, label %41
41:
  br label %61
42:
  %43 = load ptr, ptr %7, align 4
  %44 = getelementptr inbounds nuw i8, ptr %43, i32 1
  store ptr %44, ptr %7, align 4
  %45 = load i8, ptr %43, align 1
  %46 = sext i8 %45 to i32
  %47 = icmp eq i32 %46, 114
  br i1 %47, label %48, label %58
48:
  %49 = load ptr, ptr %5, align 4
  %50 = load ptr, ptr %49, align 4
  %51 = icmp ne ptr %50, null
  br i1 %51, label %52, label %58
52:
  %53 = load ptr, ptr %5, align 4
  %54 = load ptr, ptr %53, align 4
  %55 = load ptr, ptr %4, align 4
  %56 = call ptr @forward(ptr noundef %54, ptr noundef %55)
  %57 = load ptr, ptr %5, align 4
  store ptr %56, ptr %57, align 4
  br label %58
58:
  %59 = load ptr, ptr %5, align 4
  %60 = getelementptr inbounds nuw ptr, ptr %59, i32 1
  store ptr %60, ptr %5, align 4
  br label %19, !llvm.loop !23
61:
  ret void
}
define internal void @retire(ptr %0, i32 %1) #0 {
  %3 = alloca %struct.Space, align 4
  %4 = alloca ptr, align 4
  %5 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 0
  store ptr %0, ptr %5, align 4
  %6 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 1
  store i32 %1, ptr %6, align 4
  %7 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %8 = icmp ne i32 %7, 0
  br i1 %8, label %9, label %13
9:
  %10 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 10), align 4
  %11 = urem i32 %10, 8
  %12 = getelementptr inbounds nuw [8 x %struct.Space], ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 3), i32 0, i32 %11
  br label %14
13:
  br label %14
14:
  %15 = phi ptr [ %12, %9 ], [ getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), %13 ]
  store ptr %15, ptr %4, align 4
  %16 = load ptr, ptr %4, align 4
  call void @release(ptr noundef %16)
  %17 = load ptr, ptr %4, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %17, ptr align 4 %3, i32 8, i1 false)
  %18 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %19 = icmp ne i32 %18, 0
  br i1 %19, label %20, label %29
20:
  %21 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 0
  %22 = load ptr, ptr %21, align 4
  %23 = icmp ne ptr %22, null
  br i1 %23, label %24, label %29
24:
  %25 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 0
  %26 = load ptr, ptr %25, align 4
  %27 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 1
  %28 = load i32, ptr %27, align 4
  call void @revoke_pages(ptr noundef %26, i32 noundef %28)
  br label %29
29:
  ret void
}
define internal i32 @greatest(i32 noundef %0, i32 noundef %1) #0 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  store i32 %0, ptr %3, align 4
  store i32 %1, ptr %4, align 4
  %5 = load i32, ptr %3, align 4
  %6 = load i32, ptr %4, align 4
  %7 = icmp ugt i32 %5, %6
  br i1 %7, label %8, label %10
8:
  %9 = load i32, ptr %3, align 4
  br label %12
10:
  %11 = load i32, ptr %4, align 4
  br label %12
12:
  %13 = phi i32 [ %9, %8 ], [ %11, %10 ]
  ret i32 %13
}
define internal void @release(ptr noundef %0) #0 {
  %2 = alloca ptr, align 4
  %3 = alloca %struct.Space, align 4
  store ptr %0, ptr %2, align 4
  %4 = load ptr, ptr %2, align 4
  %5 = getelementptr inbounds nuw %struct.Space, ptr %4, i32 0, i32 0
  %6 = load ptr, ptr %5, align 4
  %7 = icmp ne ptr %6, null
  br i1 %7, label %8, label %15
8:
  %9 = load ptr, ptr %2, align 4
  %10 = getelementptr inbounds nuw %struct.Space, ptr %9, i32 0, i32 0
  %11 = load ptr, ptr %10, align 4
  %12 = load ptr, ptr %2, align 4
  %13 = getelementptr inbounds nuw %struct.Space, ptr %12, i32 0, i32 1
  %14 = load i32, ptr %13, align 4
  call void @unmap_pages(ptr noundef %11, i32 noundef %14)
  br label %15
15:
  %16 = load ptr, ptr %2, align 4
  %17 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 0
  store ptr null, ptr %17, align 4
  %18 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 1
  store i32 0, ptr %18, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %16, ptr align 4 %3, i32 8, i1 false)
  ret void
}
define internal ptr @map_pages(i32 noundef %0) #0 {
  %2 = alloca i32, align 4
  %3 = alloca ptr, align 4
  store i32 %0, ptr %2, align 4
  %4 = load i32, ptr %2, align 4
  %5 = call ptr @mmap(ptr noundef null, i32 noundef %4, i32 noundef 3, i32 noundef 34, i32 noundef -1, i32 noundef 0) #12
  store ptr %5, ptr %3, align 4
  %6 = load ptr, ptr %3, align 4
  %7 = icmp eq ptr %6, inttoptr (i32 -1 to ptr)
  br i1 %7, label %8, label %9
8:
  br label %11
9:
  %10 = load ptr, ptr %3, align 4
  br label %11
11:
  %12 = phi ptr [ null, %8 ], [ %10, %9 ]
  ret ptr %12
}
define internal void @unmap_pages(ptr noundef %0, i32 noundef %1) #0 {
  %3 = alloca ptr, align 4
  %4 = alloca i32, align 4
  store ptr %0, ptr %3, align 4
  store i32 %1, ptr %4, align 4
  %5 = load ptr, ptr %3, align 4
  %6 = load i32, ptr %4, align 4
  %7 = call i32 @munmap(ptr noundef %5, i32 noundef %6) #12
  ret void
}
declare i32 @munmap(ptr noundef, i32 noundef) #3
declare ptr @mmap(ptr noundef, i32 noundef, i32 noundef, i32 noundef, i32 noundef, i32 noundef) #3
define internal zeroext i1 @holds(ptr %0, i32 %1, ptr noundef %2) #0 {
  %4 = alloca %struct.Space, align 4
  %5 = alloca ptr, align 4
  %6 = getelementptr inbounds nuw %struct.Space, ptr %4, i32 0, i32 0
  store ptr %0, ptr %6, align 4
  %7 = getelementptr inbounds nuw %struct.Space, ptr %4, i32 0, i32 1
  store i32 %1, ptr %7, align 4
  store ptr %2, ptr %5, align 4
  %8 = load ptr, ptr %5, align 4
  %9 = ptrtoint ptr %8 to i32
  %10 = getelementptr inbounds nuw %struct.Space, ptr %4, i32 0, i32 0
  %11 = load ptr, ptr %10, align 4
  %12 = ptrtoint ptr %11 to i32
  %13 = sub i32 %9, %12
  %14 = sub i32 %13, 1
  %15 = getelementptr inbounds nuw %struct.Space, ptr %4, i32 0, i32 1
  %16 = load i32, ptr %15, align 4
  %17 = icmp ult i32 %14, %16
  ret i1 %17
}
define internal void @revoke_pages(ptr noundef %0, i32 noundef %1) #0 {
  %3 = alloca ptr, align 4
  %4 = alloca i32, align 4
  store ptr %0, ptr %3, align 4
  store i32 %1, ptr %4, align 4
  %5 = load ptr, ptr %3, align 4
  %6 = load i32, ptr %4, align 4
  %7 = call ptr @mmap(ptr noundef %5, i32 noundef %6, i32 noundef 0, i32 noundef 50, i32 noundef -1, i32 noundef 0) #12
  ret void
}
declare ptr @realloc(ptr noundef, i32 noundef) #8
declare i32 @fflush(ptr noundef) #7
declare i32 @fputs(ptr noundef, ptr noundef) #7
declare void @_Exit(i32 noundef) #9
declare i32 @_Unwind_Backtrace(ptr noundef, ptr noundef) #7
define internal i32 @visit_frame(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 4
  %4 = alloca ptr, align 4
  %5 = alloca ptr, align 4
  store ptr %0, ptr %3, align 4
  store ptr %1, ptr %4, align 4
  %6 = load ptr, ptr %4, align 4
  store ptr %6, ptr %5, align 4
  %7 = load ptr, ptr %3, align 4
  %8 = call i32 @_Unwind_GetIP(ptr noundef %7)
  %9 = load ptr, ptr %5, align 4
  %10 = getelementptr inbounds nuw %struct.Walk, ptr %9, i32 0, i32 1
  store i32 %8, ptr %10, align 4
  %11 = load ptr, ptr %5, align 4
  %12 = getelementptr inbounds nuw %struct.Walk, ptr %11, i32 0, i32 0
  %13 = load ptr, ptr %12, align 4
  %14 = load ptr, ptr %3, align 4
  %15 = load ptr, ptr %5, align 4
  %16 = getelementptr inbounds nuw %struct.Walk, ptr %15, i32 0, i32 1
  %17 = load i32, ptr %16, align 4
  call void @gather(ptr noundef %13, ptr noundef %14, i32 noundef %17)
  ret i32 0
}
declare i32 @getauxval(i32 noundef) #3
declare i32 @_Unwind_GetIP(ptr noundef) #7
define internal void @gather(ptr noundef %0, ptr noundef %1, i32 noundef %2) #0 {
  %4 = alloca ptr, align 4
  %5 = alloca ptr, align 4
  %6 = alloca i32, align 4
  %7 = alloca ptr, align 4
  %8 = alloca ptr, align 4
  %9 = alloca ptr, align 4
  %10 = alloca ptr, align 4
  %11 = alloca ptr, align 4
  %12 = alloca ptr, align 4
  %13 = alloca ptr, align 4
  %14 = alloca i32, align 4
  %15 = alloca ptr, align 4
  store ptr %0, ptr %4, align 4
  store ptr %1, ptr %5, align 4
  store i32 %2, ptr %6, align 4
  %16 = load i32, ptr %6, align 4
  %17 = call ptr @find_record(i32 noundef %16)
  store ptr %17, ptr %7, align 4
  %18 = load ptr, ptr %7, align 4
  %19 = icmp ne ptr %18, null
  br i1 %19, label %21, label %20
20:
  br label %111
21:
  %22 = load ptr, ptr %7, align 4
  %23 = getelementptr inbounds nuw %struct.Record, ptr %22, i32 0, i32 4
  %24 = getelementptr inbounds [0 x %struct.Location], ptr %23, i32 0, i32 0
  %25 = getelementptr inbounds %struct.Location, ptr %24, i32 3
  store ptr %25, ptr %8, align 4
  %26 = load ptr, ptr %7, align 4
  %27 = getelementptr inbounds nuw %struct.Record, ptr %26, i32 0, i32 4
  %28 = getelementptr inbounds [0 x %struct.Location], ptr %27, i32 0, i32 0
  %29 = load ptr, ptr %7, align 4
  %30 = getelementptr inbounds nuw %struct.Record, ptr %29, i32 0, i32 3
  %31 = load i16, ptr %30, align 2
  %32 = zext i16 %31 to i32
  %33 = getelementptr inbounds %struct.Location, ptr %28, i32 %32
  store ptr %33, ptr %9, align 4
  %34 = load ptr, ptr %8, align 4
  %35 = getelementptr inbounds %struct.Location, ptr %34, i32 -1
  %36 = getelementptr inbounds nuw %struct.Location, ptr %35, i32 0, i32 5
  %37 = load i32, ptr %36, align 4
  %38 = load ptr, ptr %8, align 4
  %39 = getelementptr inbounds %struct.Location, ptr %38, i32 %37
  store ptr %39, ptr %8, align 4
  br label %40
40:
  %41 = load ptr, ptr %8, align 4
  %42 = load ptr, ptr %9, align 4
  %43 = icmp ult ptr %41, %42
  br i1 %43, label %44, label %111
44:
  %45 = load ptr, ptr %8, align 4
  %46 = getelementptr inbounds nuw %struct.Location, ptr %45, i32 1
  store ptr %46, ptr %8, align 4
  store ptr %45, ptr %10, align 4
  %47 = load ptr, ptr %10, align 4
  %48 = getelementptr inbounds nuw %struct.Location, ptr %47, i32 0, i32 0
  %49 = load i8, ptr %48, align 4
  %50 = zext i8 %49 to i32
  %51 = icmp eq i32 %50, 2
  br i1 %51, label %52, label %59
52:
  %53 = load ptr, ptr %5, align 4
  %54 = load ptr, ptr %10, align 4
  %55 = call ptr @place_of(ptr noundef %53, ptr noundef %54)
  store ptr %55, ptr %11, align 4
  %56 = load ptr, ptr %4, align 4
  %57 = load ptr, ptr %11, align 4
  %58 = load ptr, ptr %11, align 4
  call void @add_stack_root(ptr noundef %56, ptr noundef %57, ptr noundef %58)
  br label %40, !llvm.loop !24
59:
  %60 = load ptr, ptr %8, align 4
  %61 = getelementptr inbounds nuw %struct.Location, ptr %60, i32 1
  store ptr %61, ptr %8, align 4
  store ptr %60, ptr %12, align 4
  %62 = load ptr, ptr %10, align 4
  %63 = getelementptr inbounds nuw %struct.Location, ptr %62, i32 0, i32 0
  %64 = load i8, ptr %63, align 4
  %65 = zext i8 %64 to i32
  %66 = icmp sge i32 %65, 4
  br i1 %66, label %67, label %68
67:
  br label %40, !llvm.loop !24
68:
  %69 = load ptr, ptr %5, align 4
  %70 = load ptr, ptr %10, align 4
  %71 = call ptr @place_of(ptr noundef %69, ptr noundef %70)
  store ptr %71, ptr %13, align 4
  %72 = load ptr, ptr %12, align 4
  %73 = getelementptr inbounds nuw %struct.Location, ptr %72, i32 0, i32 0
  %74 = load i8, ptr %73, align 4
  %75 = zext i8 %74 to i32
  %76 = icmp slt i32 %75, 4
  br i1 %76, label %77, label %99
77:
  store i32 0, ptr %14, align 4
  br label %78
78:
  %79 = load i32, ptr %14, align 4
  %80 = load ptr, ptr %12, align 4
  %81 = getelementptr inbounds nuw %struct.Location, ptr %80, i32 0, i32 2
  %82 = load i16, ptr %81, align 2
  %83 = zext i16 %82 to i32
  %84 = icmp ult i32 %79, %83
  br i1 %84, label %85, label %98
85:
  %86 = load ptr, ptr %4, align 4
  %87 = load ptr, ptr %13, align 4
  %88 = load i32, ptr %14, align 4
  %89 = getelementptr inbounds nuw i8, ptr %87, i32 %88
  %90 = load ptr, ptr %5, align 4
  %91 = load ptr, ptr %12, align 4
  %92 = call ptr @place_of(ptr noundef %90, ptr noundef %91)
  %93 = load i32, ptr %14, align 4
  %94 = getelementptr inbounds nuw i8, ptr %92, i32 %93
  call void @add_stack_root(ptr noundef %86, ptr noundef %89, ptr noundef %94)
  br label %95
95:
  %96 = load i32, ptr %14, align 4
  %97 = add i32 %96, 4
  store i32 %97, ptr %14, align 4
  br label %78, !llvm.loop !25
98:
  br label %110
99:
  %100 = load ptr, ptr %13, align 4
  %101 = call i32 @read_word(ptr noundef %100)
  %102 = inttoptr i32 %101 to ptr
  %103 = load ptr, ptr %12, align 4
  %104 = getelementptr inbounds nuw %struct.Location, ptr %103, i32 0, i32 5
  %105 = load i32, ptr %104, align 4
  %106 = getelementptr inbounds i8, ptr %102, i32 %105
  store ptr %106, ptr %15, align 4
  %107 = load ptr, ptr %4, align 4
  %108 = load ptr, ptr %15, align 4
  %109 = load ptr, ptr %15, align 4
  call void @add_stack_root(ptr noundef %107, ptr noundef %108, ptr noundef %109)
  br label %110
110:
  br label %40, !llvm.loop !24
111:
  ret void
}
define internal ptr @find_record(i32 noundef %0) #0 {
  %2 = alloca i32, align 4
  %3 = alloca %struct.Site, align 4
  %4 = alloca ptr, align 4
  store i32 %0, ptr %2, align 4
  %5 = getelementptr inbounds nuw %struct.Site, ptr %3, i32 0, i32 0
  %6 = load i32, ptr %2, align 4
  store i32 %6, ptr %5, align 4
  %7 = getelementptr inbounds nuw %struct.Site, ptr %3, i32 0, i32 1
  store ptr null, ptr %7, align 4
  %8 = load i32, ptr @site_count, align 4
  %9 = icmp ne i32 %8, 0
  br i1 %9, label %10, label %14
10:
  %11 = load ptr, ptr @sites, align 4
  %12 = load i32, ptr @site_count, align 4
  %13 = call ptr @bsearch(ptr noundef %3, ptr noundef %11, i32 noundef %12, i32 noundef 8, ptr noundef @compare_sites)
  br label %15
14:
  br label %15
15:
  %16 = phi ptr [ %13, %10 ], [ null, %14 ]
  store ptr %16, ptr %4, align 4
  %17 = load ptr, ptr %4, align 4
  %18 = icmp ne ptr %17, null
  br i1 %18, label %19, label %23
19:
  %20 = load ptr, ptr %4, align 4
  %21 = getelementptr inbounds nuw %struct.Site, ptr %20, i32 0, i32 1
  %22 = load ptr, ptr %21, align 4
  br label %24
23:
  br label %24
24:
  %25 = phi ptr [ %22, %19 ], [ null, %23 ]
  ret ptr %25
}
define internal ptr @place_of(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 4
  %4 = alloca ptr, align 4
  store ptr %0, ptr %3, align 4
  store ptr %1, ptr %4, align 4
  %5 = load ptr, ptr %4, align 4
  %6 = getelementptr inbounds nuw %struct.Location, ptr %5, i32 0, i32 0
  %7 = load i8, ptr %6, align 4
  %8 = zext i8 %7 to i32
  %9 = icmp eq i32 %8, 1
  br i1 %9, label %10, label %11
10:
  call void @fail(ptr noundef @.str.17, ptr noundef @.str.1) #13
  unreachable
11:
  %12 = load ptr, ptr %3, align 4
  %13 = load ptr, ptr %4, align 4
  %14 = getelementptr inbounds nuw %struct.Location, ptr %13, i32 0, i32 3
  %15 = load i16, ptr %14, align 4
  %16 = zext i16 %15 to i32
  %17 = call i32 @frame_register(ptr noundef %12, i32 noundef %16)
  %18 = load ptr, ptr %4, align 4
  %19 = getelementptr inbounds nuw %struct.Location, ptr %18, i32 0, i32 5
  %20 = load i32, ptr %19, align 4
  %21 = add i32 %17, %20
  %22 = inttoptr i32 %21 to ptr
  ret ptr %22
}
define internal void @add_stack_root(ptr noundef %0, ptr noundef %1, ptr noundef %2) #0 {
  %4 = alloca ptr, align 4
  %5 = alloca ptr, align 4
  %6 = alloca ptr, align 4
  %7 = alloca i32, align 4
  %8 = alloca %struct.Root, align 4
  store ptr %0, ptr %4, align 4
  store ptr %1, ptr %5, align 4
  store ptr %2, ptr %6, align 4
  %9 = load ptr, ptr %5, align 4
  %10 = call i32 @read_word(ptr noundef %9)
  store i32 %10, ptr %7, align 4
  %11 = load i32, ptr %7, align 4
  %12 = icmp ne i32 %11, 0
  br i1 %12, label %14, label %13
13:
  br label %41
14:
  %15 = load ptr, ptr %4, align 4
  %16 = getelementptr inbounds nuw %struct.Roots, ptr %15, i32 0, i32 0
  %17 = load ptr, ptr %16, align 4
  %18 = load ptr, ptr %4, align 4
  %19 = getelementptr inbounds nuw %struct.Roots, ptr %18, i32 0, i32 1
  %20 = load i32, ptr %19, align 4
  %21 = call ptr @with_room(ptr noundef %17, i32 noundef %20, i32 noundef 12)
  %22 = load ptr, ptr %4, align 4
  %23 = getelementptr inbounds nuw %struct.Roots, ptr %22, i32 0, i32 0
  store ptr %21, ptr %23, align 4
  %24 = load ptr, ptr %4, align 4
  %25 = getelementptr inbounds nuw %struct.Roots, ptr %24, i32 0, i32 0
  %26 = load ptr, ptr %25, align 4
  %27 = load ptr, ptr %4, align 4
  %28 = getelementptr inbounds nuw %struct.Roots, ptr %27, i32 0, i32 1
  %29 = load i32, ptr %28, align 4
  %30 = add i32 %29, 1
  store i32 %30, ptr %28, align 4
  %31 = getelementptr inbounds nuw %struct.Root, ptr %26, i32 %29
  %32 = getelementptr inbounds nuw %struct.Root, ptr %8, i32 0, i32 0
  %33 = load ptr, ptr %6, align 4
  store ptr %33, ptr %32, align 4
  %34 = getelementptr inbounds nuw %struct.Root, ptr %8, i32 0, i32 1
  %35 = load i32, ptr %7, align 4
  store i32 %35, ptr %34, align 4
  %36 = getelementptr inbounds nuw %struct.Root, ptr %8, i32 0, i32 2
  %37 = load ptr, ptr %6, align 4
  %38 = call i32 @read_word(ptr noundef %37)
  %39 = load i32, ptr %7, align 4
  %40 = sub i32 %38, %39
  store i32 %40, ptr %36, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %31, ptr align 4 %8, i32 12, i1 false)
  br label %41
41:
  ret void
}
define internal i32 @read_word(ptr noundef %0) #0 {
  %2 = alloca ptr, align 4
  %3 = alloca i32, align 4
  store ptr %0, ptr %2, align 4
  %4 = load ptr, ptr %2, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %3, ptr align 1 %4, i32 4, i1 false)
  %5 = load i32, ptr %3, align 4
  ret i32 %5
}
define available_externally ptr @bsearch(ptr noundef nonnull %0, ptr noundef nonnull %1, i32 noundef %2, i32 noundef %3, ptr noundef nonnull %4) #10 {
  %6 = alloca ptr, align 4
  %7 = alloca ptr, align 4
  %8 = alloca ptr, align 4
  %9 = alloca i32, align 4
  %10 = alloca i32, align 4
  %11 = alloca ptr, align 4
  %12 = alloca i32, align 4
  %13 = alloca i32, align 4
  %14 = alloca i32, align 4
  %15 = alloca ptr, align 4
  %16 = alloca i32, align 4
  store ptr %0, ptr %7, align 4
  store ptr %1, ptr %8, align 4
  store i32 %2, ptr %9, align 4
  store i32 %3, ptr %10, align 4
  store ptr %4, ptr %11, align 4
  store i32 0, ptr %12, align 4
  %17 = load i32, ptr %9, align 4
  store i32 %17, ptr %13, align 4
  br label %18
18:
  %19 = load i32, ptr %12, align 4
  %20 = load i32, ptr %13, align 4
  %21 = icmp ult i32 %19, %20
  br i1 %21, label %22, label %50
22:
  %23 = load i32, ptr %12, align 4
  %24 = load i32, ptr %13, align 4
  %25 = add i32 %23, %24
  %26 = udiv i32 %25, 2
  store i32 %26, ptr %14, align 4
  %27 = load ptr, ptr %8, align 4
  %28 = load i32, ptr %14, align 4
  %29 = load i32, ptr %10, align 4
  %30 = mul i32 %28, %29
  %31 = getelementptr inbounds nuw i8, ptr %27, i32 %30
  store ptr %31, ptr %15, align 4
  %32 = load ptr, ptr %11, align 4
  %33 = load ptr, ptr %7, align 4
  %34 = load ptr, ptr %15, align 4
  %35 = call i32 %32(ptr noundef %33, ptr noundef %34)
  store i32 %35, ptr %16, align 4
  %36 = load i32, ptr %16, align 4
  %37 = icmp slt i32 %36, 0
  br i1 %37, label %38, label %40
38:
  %39 = load i32, ptr %14, align 4
  store i32 %39, ptr %13, align 4
  br label %49
40:
  %41 = load i32, ptr %16, align 4
  %42 = icmp sgt i32 %41, 0
  br i1 %42, label %43, label %46
43:
  %44 = load i32, ptr %14, align 4
  %45 = add i32 %44, 1
  store i32 %45, ptr %12, align 4
  br label %48
46:
  %47 = load ptr, ptr %15, align 4
  store ptr %47, ptr %6, align 4
  br label %51
48:
  br label %49
49:
  br label %18, !llvm.loop !26
50:
  store ptr null, ptr %6, align 4
  br label %51
51:
  %52 = load ptr, ptr %6, align 4
  ret ptr %52
}
define internal i32 @frame_register(ptr noundef %0, i32 noundef %1) #0 {
  %3 = alloca ptr, align 4
  %4 = alloca i32, align 4
  %5 = alloca i8, align 1
  store ptr %0, ptr %3, align 4
  store i32 %1, ptr %4, align 4
  %6 = load i32, ptr %4, align 4
  %7 = icmp eq i32 %6, 4
  %8 = zext i1 %7 to i8
  store i8 %8, ptr %5, align 1
  %9 = load i8, ptr %5, align 1, !range !4, !noundef !5
  %10 = trunc i8 %9 to i1
  br i1 %10, label %11, label %14
11:
  %12 = load ptr, ptr %3, align 4
  %13 = call i32 @_Unwind_GetCFA(ptr noundef %12)
  br label %18
14:
  %15 = load ptr, ptr %3, align 4
  %16 = load i32, ptr %4, align 4
  %17 = call i32 @_Unwind_GetGR(ptr noundef %15, i32 noundef %16)
  br label %18
18:
  %19 = phi i32 [ %13, %11 ], [ %17, %14 ]
  ret i32 %19
}
declare i32 @_Unwind_GetCFA(ptr noundef) #7
declare i32 @_Unwind_GetGR(ptr noundef, i32 noundef) #7
define internal void @list_images() #0 {
  %1 = call i32 @dl_iterate_phdr(ptr noundef @visit_image, ptr noundef null)
  ret void
}
declare i32 @dl_iterate_phdr(ptr noundef, ptr noundef) #7
define internal i32 @visit_image(ptr noundef %0, i32 noundef %1, ptr noundef %2) #0 {
  %4 = alloca i32, align 4
  %5 = alloca ptr, align 4
  %6 = alloca i32, align 4
  %7 = alloca ptr, align 4
  %8 = alloca %struct.Image, align 4
  %9 = alloca i32, align 4
  %10 = alloca ptr, align 4
  %11 = alloca i8, align 1
  store ptr %0, ptr %5, align 4
  store i32 %1, ptr %6, align 4
  store ptr %2, ptr %7, align 4
  %12 = load i32, ptr %6, align 4
  %13 = load ptr, ptr %7, align 4
  %14 = getelementptr inbounds nuw %struct.Image, ptr %8, i32 0, i32 0
  %15 = load ptr, ptr %5, align 4
  %16 = getelementptr inbounds nuw %struct.dl_phdr_info, ptr %15, i32 0, i32 2
  %17 = load ptr, ptr %16, align 4
  %18 = ptrtoint ptr %17 to i32
  store i32 %18, ptr %14, align 4
  %19 = getelementptr inbounds nuw %struct.Image, ptr %8, i32 0, i32 1
  store i32 0, ptr %19, align 4
  store i32 0, ptr %9, align 4
  br label %20
20:
  %21 = load i32, ptr %9, align 4
  %22 = load ptr, ptr %5, align 4
  %23 = getelementptr inbounds nuw %struct.dl_phdr_info, ptr %22, i32 0, i32 3
  %24 = load i16, ptr %23, align 4
  %25 = zext i16 %24 to i32
  %26 = icmp ult i32 %21, %25
  br i1 %26, label %27, label %43
27:
  %28 = getelementptr inbounds nuw %struct.Image, ptr %8, i32 0, i32 1
  %29 = load i32, ptr %28, align 4
  %30 = mul i32 31, %29
  %31 = load ptr, ptr %5, align 4
  %32 = getelementptr inbounds nuw %struct.dl_phdr_info, ptr %31, i32 0, i32 2
  %33 = load ptr, ptr %32, align 4
  %34 = load i32, ptr %9, align 4
  %35 = getelementptr inbounds nuw %struct.Elf32_Phdr, ptr %33, i32 %34
  %36 = getelementptr inbounds nuw %struct.Elf32_Phdr, ptr %35, i32 0, i32 5
  %37 = load i32, ptr %36, align 4
  %38 = add i32 %30, %37
  %39 = getelementptr inbounds nuw %struct.Image, ptr %8, i32 0, i32 1
  store i32 %38, ptr %39, align 4
  br label %40
40:
  %41 = load i32, ptr %9, align 4
  %42 = add i32 %41, 1
  store i32 %42, ptr %9, align 4
  br label %20, !llvm.loop !27
43:
  %44 = getelementptr inbounds nuw %struct.Image, ptr %8, i32 0, i32 0
  %45 = load i32, ptr %44, align 4
  %46 = getelementptr inbounds nuw %struct.Image, ptr %8, i32 0, i32 1
  %47 = load i32, ptr %46, align 4
  %48 = call zeroext i1 @is_known_image(i32 %45, i32 %47)
  br i1 %48, label %55, label %49
49:
  %50 = getelementptr inbounds nuw %struct.Image, ptr %8, i32 0, i32 0
  %51 = load i32, ptr %50, align 4
  %52 = call i32 @getauxval(i32 noundef 33) #12
  %53 = sub i32 %51, %52
  %54 = icmp ult i32 %53, 4096
  br i1 %54, label %55, label %56
55:
  store i32 0, ptr %4, align 4
  br label %99
56:
  %57 = load ptr, ptr %5, align 4
  %58 = getelementptr inbounds nuw %struct.dl_phdr_info, ptr %57, i32 0, i32 1
  %59 = load ptr, ptr %58, align 4
  %60 = load i8, ptr %59, align 1
  %61 = sext i8 %60 to i32
  %62 = icmp ne i32 %61, 0
  br i1 %62, label %63, label %67
63:
  %64 = load ptr, ptr %5, align 4
  %65 = getelementptr inbounds nuw %struct.dl_phdr_info, ptr %64, i32 0, i32 1
  %66 = load ptr, ptr %65, align 4
  br label %69
67:
  %68 = load ptr, ptr @program_invocation_name, align 4
  br label %69
69:
  %70 = phi ptr [ %66, %63 ], [ %68, %67 ]
  store ptr %70, ptr %10, align 4
  %71 = load ptr, ptr %5, align 4
  %72 = getelementptr inbounds nuw %struct.dl_phdr_info, ptr %71, i32 0, i32 1
  %73 = load ptr, ptr %72, align 4
  %74 = load i8, ptr %73, align 1
  %75 = icmp ne i8 %74, 0
  br i1 %75, label %83, label %76
76:
  %77 = load ptr, ptr %5, align 4
  %78 = getelementptr inbounds nuw %struct.Image, ptr %8, i32 0, i32 0
  %79 = load i32, ptr %78, align 4
  %80 = getelementptr inbounds nuw %struct.Image, ptr %8, i32 0, i32 1
  %81 = load i32, ptr %80, align 4
  %82 = call zeroext i1 @read_image(ptr noundef @.str.18, ptr noundef %77, i32 %79, i32 %81)
  br i1 %82, label %91, label %83
83:
  %84 = load ptr, ptr %10, align 4
  %85 = load ptr, ptr %5, align 4
  %86 = getelementptr inbounds nuw %struct.Image, ptr %8, i32 0, i32 0
  %87 = load i32, ptr %86, align 4
  %88 = getelementptr inbounds nuw %struct.Image, ptr %8, i32 0, i32 1
  %89 = load i32, ptr %88, align 4
  %90 = call zeroext i1 @read_image(ptr noundef %84, ptr noundef %85, i32 %87, i32 %89)
  br label %91
91:
  %92 = phi i1 [ true, %76 ], [ %90, %83 ]
  %93 = zext i1 %92 to i8
  store i8 %93, ptr %11, align 1
  %94 = load i8, ptr %11, align 1, !range !4, !noundef !5
  %95 = trunc i8 %94 to i1
  br i1 %95, label %98, label %96
96:
  %97 = load ptr, ptr %10, align 4
  call void @fail(ptr noundef @.str.19, ptr noundef %97) #13
  unreachable
98:
  store i32 0, ptr %4, align 4
  br label %99
99:
  %100 = load i32, ptr %4, align 4
  ret i32 %100
}
define internal zeroext i1 @is_known_image(i32 %0, i32 %1) #0 {
  %3 = alloca %struct.Image, align 4
  %4 = alloca i8, align 1
  %5 = alloca i32, align 4
  %6 = getelementptr inbounds nuw %struct.Image, ptr %3, i32 0, i32 0
  store i32 %0, ptr %6, align 4
  %7 = getelementptr inbounds nuw %struct.Image, ptr %3, i32 0, i32 1
  store i32 %1, ptr %7, align 4
  store i8 0, ptr %4, align 1
  store i32 0, ptr %5, align 4
  br label %8
8:
  %9 = load i32, ptr %5, align 4
  %10 = load i32, ptr @table_count, align 4
  %11 = icmp ult i32 %9, %10
  br i1 %11, label %12, label %41
12:
  %13 = load ptr, ptr @tables, align 4
  %14 = load i32, ptr %5, align 4
  %15 = getelementptr inbounds nuw %struct.Table, ptr %13, i32 %14
  %16 = getelementptr inbounds nuw %struct.Table, ptr %15, i32 0, i32 0
  %17 = getelementptr inbounds nuw %struct.Image, ptr %16, i32 0, i32 0
  %18 = load i32, ptr %17, align 4
  %19 = getelementptr inbounds nuw %struct.Image, ptr %3, i32 0, i32 0
  %20 = load i32, ptr %19, align 4
  %21 = icmp eq i32 %18, %20
  br i1 %21, label %22, label %37
22:
  %23 = load ptr, ptr @tables, align 4
  %24 = load i32, ptr %5, align 4
  %25 = getelementptr inbounds nuw %struct.Table, ptr %23, i32 %24
  %26 = getelementptr inbounds nuw %struct.Table, ptr %25, i32 0, i32 0
  %27 = getelementptr inbounds nuw %struct.Image, ptr %26, i32 0, i32 1
  %28 = load i32, ptr %27, align 4
  %29 = getelementptr inbounds nuw %struct.Image, ptr %3, i32 0, i32 1
  %30 = load i32, ptr %29, align 4
  %31 = icmp eq i32 %28, %30
  br i1 %31, label %32, label %37
32:
  %33 = load ptr, ptr @tables, align 4
  %34 = load i32, ptr %5, align 4
  %35 = getelementptr inbounds nuw %struct.Table, ptr %33, i32 %34
  %36 = getelementptr inbounds nuw %struct.Table, ptr %35, i32 0, i32 3
  store i8 1, ptr %36, align 4
  store i8 1, ptr %4, align 1
  br label %37
37:
  br label %38
38:
  %39 = load i32, ptr %5, align 4
  %40 = add i32 %39, 1
  store i32 %40, ptr %5, align 4
  br label %8, !llvm.loop !28
41:
  %42 = load i8, ptr %4, align 1, !range !4, !noundef !5
  %43 = trunc i8 %42 to i1
  ret i1 %43
}
define internal zeroext i1 @read_image(ptr noundef %0, ptr noundef %1, i32 %2, i32 %3) #0 {
  %5 = alloca i1, align 1
  %6 = alloca %struct.Image, align 4
  %7 = alloca ptr, align 4
  %8 = alloca ptr, align 4
  %9 = alloca i32, align 4
  %10 = alloca i32, align 4
  %11 = alloca i32, align 4
  %12 = alloca ptr, align 4
  %13 = alloca ptr, align 4
  %14 = alloca i8, align 1
  %15 = getelementptr inbounds nuw %struct.Image, ptr %6, i32 0, i32 0
  store i32 %2, ptr %15, align 4
  %16 = getelementptr inbounds nuw %struct.Image, ptr %6, i32 0, i32 1
  store i32 %3, ptr %16, align 4
  store ptr %0, ptr %7, align 4
  store ptr %1, ptr %8, align 4
  %17 = load ptr, ptr %7, align 4
  %18 = call i32 (ptr, i32, ...) @open(ptr noundef %17, i32 noundef 524288)
  store i32 %18, ptr %9, align 4
  %19 = load i32, ptr %9, align 4
  %20 = icmp slt i32 %19, 0
  br i1 %20, label %21, label %22
21:
  store i1 false, ptr %5, align 1
  br label %88
22:
  %23 = load i32, ptr %9, align 4
  %24 = call i32 @lseek(i32 noundef %23, i32 noundef 0, i32 noundef 2) #12
  store i32 %24, ptr %10, align 4
  %25 = load ptr, ptr %8, align 4
  %26 = getelementptr inbounds nuw %struct.dl_phdr_info, ptr %25, i32 0, i32 3
  %27 = load i16, ptr %26, align 4
  %28 = zext i16 %27 to i32
  %29 = mul i32 %28, 32
  store i32 %29, ptr %11, align 4
  %30 = load i32, ptr %10, align 4
  %31 = load i32, ptr %9, align 4
  %32 = call ptr @mmap(ptr noundef null, i32 noundef %30, i32 noundef 1, i32 noundef 2, i32 noundef %31, i32 noundef 0) #12
  store ptr %32, ptr %12, align 4
  %33 = load i32, ptr %9, align 4
  %34 = call i32 @close(i32 noundef %33)
  %35 = load ptr, ptr %12, align 4
  %36 = icmp eq ptr %35, inttoptr (i32 -1 to ptr)
  br i1 %36, label %37, label %38
37:
  store i1 false, ptr %5, align 1
  br label %88
38:
  %39 = load ptr, ptr %12, align 4
  store ptr %39, ptr %13, align 4
  %40 = load i32, ptr %10, align 4
  %41 = load i32, ptr %11, align 4
  %42 = icmp uge i32 %40, %41
  br i1 %42, label %43, label %70
43:
  %44 = load ptr, ptr %13, align 4
  %45 = getelementptr inbounds nuw %struct.Elf32_Ehdr, ptr %44, i32 0, i32 5
  %46 = load i32, ptr %45, align 4
  %47 = load i32, ptr %10, align 4
  %48 = load i32, ptr %11, align 4
  %49 = sub i32 %47, %48
  %50 = icmp ule i32 %46, %49
  br i1 %50, label %51, label %70
51:
  %52 = load ptr, ptr %13, align 4
  %53 = getelementptr inbounds nuw %struct.Elf32_Ehdr, ptr %52, i32 0, i32 12
  %54 = load i16, ptr %53, align 4
  %55 = zext i16 %54 to i32
  %56 = icmp sgt i32 %55, 0
  br i1 %56, label %57, label %70
57:
  %58 = load ptr, ptr %12, align 4
  %59 = load ptr, ptr %13, align 4
  %60 = getelementptr inbounds nuw %struct.Elf32_Ehdr, ptr %59, i32 0, i32 5
  %61 = load i32, ptr %60, align 4
  %62 = getelementptr inbounds nuw i8, ptr %58, i32 %61
  %63 = load ptr, ptr %8, align 4
  %64 = getelementptr inbounds nuw %struct.dl_phdr_info, ptr %63, i32 0, i32 2
  %65 = load ptr, ptr %64, align 4
  %66 = load i32, ptr %11, align 4
  %67 = call i32 @memcmp(ptr noundef %62, ptr noundef %65, i32 noundef %66) #16
  %68 = icmp ne i32 %67, 0
  %69 = xor i1 %68, true
  br label %70
70:
  %71 = phi i1 [ false, %51 ], [ false, %43 ], [ false, %38 ], [ %69, %57 ]
  %72 = zext i1 %71 to i8
  store i8 %72, ptr %14, align 1
  %73 = load i8, ptr %14, align 1, !range !4, !noundef !5
  %74 = trunc i8 %73 to i1
  br i1 %74, label %75, label %82
75:
  %76 = load ptr, ptr %12, align 4
  %77 = load ptr, ptr %8, align 4
  %78 = getelementptr inbounds nuw %struct.Image, ptr %6, i32 0, i32 0
  %79 = load i32, ptr %78, align 4
  %80 = getelementptr inbounds nuw %struct.Image, ptr %6, i32 0, i32 1
  %81 = load i32, ptr %80, align 4
  call void @add_sections(ptr noundef %76, ptr noundef %77, i32 %79, i32 %81)
  br label %82
82:
  %83 = load ptr, ptr %12, align 4
  %84 = load i32, ptr %10, align 4
  %85 = call i32 @munmap(ptr noundef %83, i32 noundef %84) #12
  %86 = load i8, ptr %14, align 1, !range !4, !noundef !5
  %87 = trunc i8 %86 to i1
  store i1 %87, ptr %5, align 1
  br label %88
88:
  %89 = load i1, ptr %5, align 1
  ret i1 %89
}
declare i32 @open(ptr noundef, i32 noundef, ...) #7
declare i32 @lseek(i32 noundef, i32 noundef, i32 noundef) #3
declare i32 @close(i32 noundef) #7
declare i32 @memcmp(ptr noundef, ptr noundef, i32 noundef) #11
define internal void @add_sections(ptr noundef %0, ptr noundef %1, i32 %2, i32 %3) #0 {
  %5 = alloca %struct.Image, align 4
  %6 = alloca ptr, align 4
  %7 = alloca ptr, align 4
  %8 = alloca ptr, align 4
  %9 = alloca ptr, align 4
  %10 = alloca i32, align 4
  %11 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 0
  store i32 %2, ptr %11, align 4
  %12 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 1
  store i32 %3, ptr %12, align 4
  store ptr %0, ptr %6, align 4
  store ptr %1, ptr %7, align 4
  %13 = load ptr, ptr %6, align 4
  store ptr %13, ptr %8, align 4
  %14 = load ptr, ptr %6, align 4
  %15 = load ptr, ptr %8, align 4
  %16 = getelementptr inbounds nuw %struct.Elf32_Ehdr, ptr %15, i32 0, i32 6
  %17 = load i32, ptr %16, align 4
  %18 = getelementptr inbounds nuw i8, ptr %14, i32 %17
  store ptr %18, ptr %9, align 4
  %19 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 0
  %20 = load i32, ptr %19, align 4
  %21 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 1
  %22 = load i32, ptr %21, align 4
  call void @add_table(i32 %20, i32 %22, ptr noundef null, i32 noundef 0)
  store i32 0, ptr %10, align 4
  br label %23
23:
  %24 = load i32, ptr %10, align 4
  %25 = load ptr, ptr %8, align 4
  %26 = getelementptr inbounds nuw %struct.Elf32_Ehdr, ptr %25, i32 0, i32 12
  %27 = load i16, ptr %26, align 4
  %28 = zext i16 %27 to i32
  %29 = icmp ult i32 %24, %28
  br i1 %29, label %30, label %73
30:
  %31 = load ptr, ptr %6, align 4
  %32 = load ptr, ptr %9, align 4
  %33 = load ptr, ptr %8, align 4
  %34 = getelementptr inbounds nuw %struct.Elf32_Ehdr, ptr %33, i32 0, i32 13
  %35 = load i16, ptr %34, align 2
  %36 = zext i16 %35 to i32
  %37 = getelementptr inbounds nuw %struct.Elf32_Shdr, ptr %32, i32 %36
  %38 = getelementptr inbounds nuw %struct.Elf32_Shdr, ptr %37, i32 0, i32 4
  %39 = load i32, ptr %38, align 4
  %40 = getelementptr inbounds nuw i8, ptr %31, i32 %39
  %41 = load ptr, ptr %9, align 4
  %42 = load i32, ptr %10, align 4
  %43 = getelementptr inbounds nuw %struct.Elf32_Shdr, ptr %41, i32 %42
  %44 = getelementptr inbounds nuw %struct.Elf32_Shdr, ptr %43, i32 0, i32 0
  %45 = load i32, ptr %44, align 4
  %46 = getelementptr inbounds nuw i8, ptr %40, i32 %45
  %47 = call i32 @strcmp(ptr noundef %46, ptr noundef @.str.20) #16
  %48 = icmp ne i32 %47, 0
  br i1 %48, label %69, label %49
49:
  %50 = load ptr, ptr %7, align 4
  %51 = getelementptr inbounds nuw %struct.dl_phdr_info, ptr %50, i32 0, i32 0
  %52 = load i32, ptr %51, align 4
  %53 = load ptr, ptr %9, align 4
  %54 = load i32, ptr %10, align 4
  %55 = getelementptr inbounds nuw %struct.Elf32_Shdr, ptr %53, i32 %54
  %56 = getelementptr inbounds nuw %struct.Elf32_Shdr, ptr %55, i32 0, i32 3
  %57 = load i32, ptr %56, align 4
  %58 = add i32 %52, %57
  %59 = inttoptr i32 %58 to ptr
  %60 = load ptr, ptr %9, align 4
  %61 = load i32, ptr %10, align 4
  %62 = getelementptr inbounds nuw %struct.Elf32_Shdr, ptr %60, i32 %61
  %63 = getelementptr inbounds nuw %struct.Elf32_Shdr, ptr %62, i32 0, i32 5
  %64 = load i32, ptr %63, align 4
  %65 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 0
  %66 = load i32, ptr %65, align 4
  %67 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 1
  %68 = load i32, ptr %67, align 4
  call void @add_table(i32 %66, i32 %68, ptr noundef %59, i32 noundef %64)
  br label %69
69:
  br label %70
70:
  %71 = load i32, ptr %10, align 4
  %72 = add i32 %71, 1
  store i32 %72, ptr %10, align 4
  br label %23, !llvm.loop !29
73:
  ret void
}
declare i32 @strcmp(ptr noundef, ptr noundef) #11
attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #4 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #6 = { noreturn nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #7 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #8 = { nounwind allocsize(1) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #9 = { noreturn nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #10 = { inlinehint nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #11 = { nounwind willreturn memory(read) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #12 = { nounwind }
attributes #13 = { noreturn }
attributes #14 = { nounwind allocsize(1) }
attributes #15 = { noreturn nounwind }
attributes #16 = { nounwind willreturn memory(read) }
!llvm.module.flags = !{!0, !1, !2, !3}
!0 = !{i32 1, !"NumRegisterParameters", i32 0}
!1 = !{i32 1, !"wchar_size", i32 4}
!2 = !{i32 8, !"PIC Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i8 0, i8 2}
!5 = !{}
!6 = distinct !{!6, !7}
!7 = !{!"llvm.loop.mustprogress"}
!8 = distinct !{!8, !7}
!9 = distinct !{!9, !7}
!10 = distinct !{!10, !7}
!11 = distinct !{!11, !7}
!12 = distinct !{!12, !7}
!13 = distinct !{!13, !7}
!14 = distinct !{!14, !7}
!15 = distinct !{!15, !7}
!16 = distinct !{!16, !7}
!17 = distinct !{!17, !7}
!18 = distinct !{!18, !7}
!19 = distinct !{!19, !7}
!20 = distinct !{!20, !7}
!21 = distinct !{!21, !7}
!22 = distinct !{!22, !7}
!23 = distinct !{!23, !7}
!24 = distinct !{!24, !7}
!25 = distinct !{!25, !7}
!26 = distinct !{!26, !7}
!27 = distinct !{!27, !7}
!28 = distinct !{!28, !7}
!29 = distinct !{!29, !7}
