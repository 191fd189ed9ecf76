export function bind() {
let wasm_bindgen = (function(exports) {
    let script_src;
    if (typeof document !== 'undefined' && document.currentScript !== null) {
        script_src = new URL(document.currentScript.src, location.href).toString();
    }

    /**
     * A later pass.
     */
    class Batches {
        __destroy_into_raw() {
            const ptr = this.__wbg_ptr;
            this.__wbg_ptr = 0;
            BatchesFinalization.unregister(this);
            return ptr;
        }
        free() {
            const ptr = this.__destroy_into_raw();
            wasm.__wbg_batches_free(ptr, 0);
        }
        /**
         * Ends the file, and gives the last batches.
         * @returns {Table[]}
         */
        finish() {
            const ptr = this.__destroy_into_raw();
            const ret = wasm.batches_finish(ptr);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            return takeFromExternrefTable0(ret[0]);
        }
        /**
         * Starts as the first pass did, with the table that it gave.
         * @param {string} options
         * @param {number} size
         * @param {boolean} verbatim
         * @param {number} batch_bytes
         * @param {Table} outline
         */
        constructor(options, size, verbatim, batch_bytes, outline) {
            const val2 = +size;
            const val3 = +verbatim;
            const val4 = +batch_bytes;
            const ptr0 = passStringToWasm0(options, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            const len0 = WASM_VECTOR_LEN;
            const ret = wasm.batches_new(ptr0, len0, val2, val3, val4, outline);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            this.__wbg_ptr = ret[0];
            BatchesFinalization.register(this, this.__wbg_ptr, this);
            return this;
        }
        /**
         * Takes the next bytes, and gives the batches that they complete.
         * @param {Uint8Array | number[]} bytes
         * @returns {Table[]}
         */
        push(bytes) {
            const ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
            const len0 = WASM_VECTOR_LEN;
            const ret = wasm.batches_push(this.__wbg_ptr, ptr0, len0);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            return takeFromExternrefTable0(ret[0]);
        }
    }
    if (Symbol.dispose) Batches.prototype[Symbol.dispose] = Batches.prototype.free;
    exports.Batches = Batches;

    /**
     * The first pass through a file that is read in batches.
     */
    class Outliner {
        __destroy_into_raw() {
            const ptr = this.__wbg_ptr;
            this.__wbg_ptr = 0;
            OutlinerFinalization.unregister(this);
            return ptr;
        }
        free() {
            const ptr = this.__destroy_into_raw();
            wasm.__wbg_outliner_free(ptr, 0);
        }
        /**
         * Ends the file.
         * @returns {Outline}
         */
        finish() {
            const ptr = this.__destroy_into_raw();
            const ret = wasm.outliner_finish(ptr);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            return takeFromExternrefTable0(ret[0]);
        }
        /**
         * Starts as [`Reader::new`] does.
         * @param {string} options
         * @param {number} size
         * @param {boolean} verbatim
         * @param {number} batch_bytes
         */
        constructor(options, size, verbatim, batch_bytes) {
            const val2 = +size;
            const val3 = +verbatim;
            const val4 = +batch_bytes;
            const ptr0 = passStringToWasm0(options, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            const len0 = WASM_VECTOR_LEN;
            const ret = wasm.outliner_new(ptr0, len0, val2, val3, val4);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            this.__wbg_ptr = ret[0];
            OutlinerFinalization.register(this, this.__wbg_ptr, this);
            return this;
        }
        /**
         * Takes the next bytes.
         * @param {Uint8Array | number[]} bytes
         */
        push(bytes) {
            const ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
            const len0 = WASM_VECTOR_LEN;
            const ret = wasm.outliner_push(this.__wbg_ptr, ptr0, len0);
            if (ret[1]) {
                throw takeFromExternrefTable0(ret[0]);
            }
        }
    }
    if (Symbol.dispose) Outliner.prototype[Symbol.dispose] = Outliner.prototype.free;
    exports.Outliner = Outliner;

    /**
     * A file being read.
     */
    class Reader {
        __destroy_into_raw() {
            const ptr = this.__wbg_ptr;
            this.__wbg_ptr = 0;
            ReaderFinalization.unregister(this);
            return ptr;
        }
        free() {
            const ptr = this.__destroy_into_raw();
            wasm.__wbg_reader_free(ptr, 0);
        }
        /**
         * Ends the file.
         * @returns {Read}
         */
        finish() {
            const ptr = this.__destroy_into_raw();
            const ret = wasm.reader_finish(ptr);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            return takeFromExternrefTable0(ret[0]);
        }
        /**
         * Starts a file of `size` bytes; `verbatim` if it was made from row objects.
         * @param {string} options
         * @param {number} size
         * @param {boolean} verbatim
         */
        constructor(options, size, verbatim) {
            const val2 = +size;
            const val3 = +verbatim;
            const ptr0 = passStringToWasm0(options, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            const len0 = WASM_VECTOR_LEN;
            const ret = wasm.reader_new(ptr0, len0, val2, val3);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            this.__wbg_ptr = ret[0];
            ReaderFinalization.register(this, this.__wbg_ptr, this);
            return this;
        }
        /**
         * Takes the next bytes.
         * @param {Uint8Array | number[]} bytes
         */
        push(bytes) {
            const ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
            const len0 = WASM_VECTOR_LEN;
            const ret = wasm.reader_push(this.__wbg_ptr, ptr0, len0);
            if (ret[1]) {
                throw takeFromExternrefTable0(ret[0]);
            }
        }
    }
    if (Symbol.dispose) Reader.prototype[Symbol.dispose] = Reader.prototype.free;
    exports.Reader = Reader;

    /**
     * A procedure in progress, in the instance that leads it.
     */
    class Task {
        static __wrap(ptr) {
            const obj = Object.create(Task.prototype);
            obj.__wbg_ptr = ptr;
            TaskFinalization.register(obj, obj.__wbg_ptr, obj);
            return obj;
        }
        __destroy_into_raw() {
            const ptr = this.__wbg_ptr;
            this.__wbg_ptr = 0;
            TaskFinalization.unregister(this);
            return ptr;
        }
        free() {
            const ptr = this.__destroy_into_raw();
            wasm.__wbg_task_free(ptr, 0);
        }
        /**
         * Goes as far as it can, and gives the result if that is the end.
         * @returns {unknown}
         */
        advance() {
            const ret = wasm.task_advance(this.__wbg_ptr);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            return takeFromExternrefTable0(ret[0]);
        }
        /**
         * Takes a job's result.
         * @param {number} id
         * @param {Uint8Array | number[]} output
         * @param {number} seconds
         */
        deliver(id, output, seconds) {
            const val2 = +id;
            const val3 = +seconds;
            const ptr0 = passArray8ToWasm0(output, wasm.__wbindgen_malloc);
            const len0 = WASM_VECTOR_LEN;
            wasm.task_deliver(this.__wbg_ptr, val2, ptr0, len0, val3);
        }
        /**
         * The share that is finished.
         * @returns {number}
         */
        done() {
            const ret = wasm.task_done(this.__wbg_ptr);
            return ret;
        }
        /**
         * Roughly the seconds that `train` would take on one core.
         * @param {Table} table
         * @param {Table | null} test
         * @param {string} options
         * @returns {number}
         */
        static estimate(table, test, options) {
            const ptr0 = passStringToWasm0(options, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            const len0 = WASM_VECTOR_LEN;
            const ret = wasm.task_estimate(table, test, ptr0, len0);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            return ret[0];
        }
        /**
         * Starts `fit`; the result is a `ModelData`.
         * @param {Table} table
         * @param {string} options
         * @returns {Task}
         */
        static fit(table, options) {
            const ptr0 = passStringToWasm0(options, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            const len0 = WASM_VECTOR_LEN;
            const ret = wasm.task_fit(table, ptr0, len0);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            return Task.__wrap(ret[0]);
        }
        /**
         * Hands out a job.
         * @returns {Ticket | null}
         */
        nextJob() {
            const ret = wasm.task_nextJob(this.__wbg_ptr);
            return ret;
        }
        /**
         * Starts scoring; the result is a `ScoreData`.
         * @param {Uint8Array | number[]} model
         * @param {Table} table
         * @param {string} options
         * @returns {Task}
         */
        static score(model, table, options) {
            let ptr0, len0, ptr1, len1;
            try {
                ptr0 = passArray8ToWasm0(model, wasm.__wbindgen_malloc);
                len0 = WASM_VECTOR_LEN;
                ptr1 = passStringToWasm0(options, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                len1 = WASM_VECTOR_LEN;
            } catch (e) {
                if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
                if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
                throw e;
            }
            const ret = wasm.task_score(ptr0, len0, table, ptr1, len1);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            return Task.__wrap(ret[0]);
        }
        /**
         * The data that its jobs share, for [`Worksite::new`] in another instance.
         * @returns {Uint8Array}
         */
        shared() {
            const ret = wasm.task_shared(this.__wbg_ptr);
            var v1 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
            wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
            return v1;
        }
        /**
         * Starts `train`; the result is a `TrainData`.
         * @param {Table} table
         * @param {Table | null} test
         * @param {string} options
         * @returns {Task}
         */
        static train(table, test, options) {
            const ptr0 = passStringToWasm0(options, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            const len0 = WASM_VECTOR_LEN;
            const ret = wasm.task_train(table, test, ptr0, len0);
            if (ret[2]) {
                throw takeFromExternrefTable0(ret[1]);
            }
            return Task.__wrap(ret[0]);
        }
        /**
         * The number of jobs that could start now.
         * @returns {number}
         */
        waiting() {
            const ret = wasm.task_waiting(this.__wbg_ptr);
            return ret >>> 0;
        }
        /**
         * A place to run its jobs in this instance.
         * @returns {Worksite}
         */
        worksite() {
            const ret = wasm.task_worksite(this.__wbg_ptr);
            return Worksite.__wrap(ret);
        }
    }
    if (Symbol.dispose) Task.prototype[Symbol.dispose] = Task.prototype.free;
    exports.Task = Task;

    /**
     * The data that a task's jobs share, in an instance that runs them.
     */
    class Worksite {
        static __wrap(ptr) {
            const obj = Object.create(Worksite.prototype);
            obj.__wbg_ptr = ptr;
            WorksiteFinalization.register(obj, obj.__wbg_ptr, obj);
            return obj;
        }
        __destroy_into_raw() {
            const ptr = this.__wbg_ptr;
            this.__wbg_ptr = 0;
            WorksiteFinalization.unregister(this);
            return ptr;
        }
        free() {
            const ptr = this.__destroy_into_raw();
            wasm.__wbg_worksite_free(ptr, 0);
        }
        /**
         * Takes what [`Task::shared`] gave.
         * @param {Uint8Array | number[]} shared
         */
        constructor(shared) {
            const ptr0 = passArray8ToWasm0(shared, wasm.__wbindgen_malloc);
            const len0 = WASM_VECTOR_LEN;
            const ret = wasm.worksite_new(ptr0, len0);
            this.__wbg_ptr = ret;
            WorksiteFinalization.register(this, this.__wbg_ptr, this);
            return this;
        }
        /**
         * Runs one job.
         * @param {Uint8Array | number[]} job
         * @param {(step: Step) => void} progress
         * @returns {Uint8Array}
         */
        run(job, progress) {
            const ptr0 = passArray8ToWasm0(job, wasm.__wbindgen_malloc);
            const len0 = WASM_VECTOR_LEN;
            const ret = wasm.worksite_run(this.__wbg_ptr, ptr0, len0, progress);
            var v2 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
            wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
            return v2;
        }
    }
    if (Symbol.dispose) Worksite.prototype[Symbol.dispose] = Worksite.prototype.free;
    exports.Worksite = Worksite;

    /**
     * The kinds of learner and of selection, and the studies.
     * @returns {Catalogue}
     */
    function catalogue() {
        const ret = wasm.catalogue();
        return ret;
    }
    exports.catalogue = catalogue;

    /**
     * Every cell of a table, column by column.
     * @param {Table} table
     * @returns {Cell[][]}
     */
    function cells(table) {
        const ret = wasm.cells(table);
        return ret;
    }
    exports.cells = cells;

    /**
     * A chart as SVG.
     * @param {string} chart
     * @param {string} theme
     * @param {number} width
     * @param {number} height
     * @returns {string}
     */
    function chartSvg(chart, theme, width, height) {
        let deferred6_0;
        let deferred6_1;
        try {
            const val3 = +width;
            const val4 = +height;
            let ptr0, len0, ptr1, len1;
            try {
                ptr0 = passStringToWasm0(chart, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                len0 = WASM_VECTOR_LEN;
                ptr1 = passStringToWasm0(theme, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                len1 = WASM_VECTOR_LEN;
            } catch (e) {
                if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
                if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
                throw e;
            }
            const ret = wasm.chartSvg(ptr0, len0, ptr1, len1, val3, val4);
            var ptr5 = ret[0];
            var len5 = ret[1];
            if (ret[3]) {
                ptr5 = 0; len5 = 0;
                throw takeFromExternrefTable0(ret[2]);
            }
            deferred6_0 = ptr5;
            deferred6_1 = len5;
            return getStringFromWasm0(ptr5, len5);
        } finally {
            wasm.__wbindgen_free(deferred6_0, deferred6_1, 1);
        }
    }
    exports.chartSvg = chartSvg;

    /**
     * Refuses a model file that is too large, before it is read.
     * @param {number} bytes
     */
    function checkModelSize(bytes) {
        const ret = wasm.checkModelSize(bytes);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    exports.checkModelSize = checkModelSize;

    /**
     * Draws a chart over a whole canvas that has `scale` pixels to a CSS pixel.
     * @param {object} canvas
     * @param {string} chart
     * @param {string} theme
     * @param {number} scale
     * @returns {PlotArea}
     */
    function drawChart(canvas, chart, theme, scale) {
        const val3 = +scale;
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passStringToWasm0(chart, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passStringToWasm0(theme, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        const ret = wasm.drawChart(canvas, ptr0, len0, ptr1, len1, val3);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return takeFromExternrefTable0(ret[0]);
    }
    exports.drawChart = drawChart;

    /**
     * Measures scores against labels.
     * @param {Float64Array | number[]} labels
     * @param {Float64Array | number[]} probabilities
     * @param {Float64Array | number[] | null | undefined} raw
     * @param {string} options
     * @returns {Evaluation}
     */
    function evaluate(labels, probabilities, raw, options) {
        let ptr0, len0, ptr1, len1, ptr2, len2, ptr3, len3;
        try {
            ptr0 = passArrayF64ToWasm0(labels, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArrayF64ToWasm0(probabilities, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
            ptr2 = isLikeNone(raw) ? 0 : passArrayF64ToWasm0(raw, wasm.__wbindgen_malloc);
            len2 = WASM_VECTOR_LEN;
            ptr3 = passStringToWasm0(options, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len3 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr3) { wasm.__wbindgen_free(ptr3, len3 * 1, 1); }
            if (ptr2) { wasm.__wbindgen_free(ptr2, len2 * 8, 8); }
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 8, 8); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 8, 8); }
            throw e;
        }
        const ret = wasm.evaluate(ptr0, len0, ptr1, len1, ptr2, len2, ptr3, len3);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return takeFromExternrefTable0(ret[0]);
    }
    exports.evaluate = evaluate;

    /**
     * Sets a past list against what happened.
     * @param {Table} list
     * @param {GivenSheet[]} sheets
     * @param {string} options
     * @returns {FollowUp}
     */
    function followUp(list, sheets, options) {
        const ptr0 = passStringToWasm0(options, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.followUp(list, sheets, ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return takeFromExternrefTable0(ret[0]);
    }
    exports.followUp = followUp;

    /**
     * Makes a table of customers from event logs.
     * @param {Table[]} logs
     * @param {Table | null} attributes
     * @param {string} recipe
     * @returns {Read}
     */
    function fromEvents(logs, attributes, recipe) {
        const ptr0 = passStringToWasm0(recipe, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.fromEvents(logs, attributes, ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return takeFromExternrefTable0(ret[0]);
    }
    exports.fromEvents = fromEvents;

    /**
     * Draws up the ranked list, and gives what `wanted`, a `ListUse`, asks for.
     * @param {Table} table
     * @param {ListBasis} basis
     * @param {GivenSheet[]} sheets
     * @param {string} options
     * @param {string} wanted
     * @returns {Uint8Array | Cell[][] | View | CampaignPlan}
     */
    function list(table, basis, sheets, options, wanted) {
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passStringToWasm0(options, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passStringToWasm0(wanted, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        const ret = wasm.list(table, basis, sheets, ptr0, len0, ptr1, len1);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return takeFromExternrefTable0(ret[0]);
    }
    exports.list = list;

    /**
     * Checks a model file and describes it.
     * @param {Uint8Array | number[]} bytes
     * @returns {ModelData}
     */
    function openModel(bytes) {
        const ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.openModel(ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return takeFromExternrefTable0(ret[0]);
    }
    exports.openModel = openModel;

    /**
     * Looks a table over as training would.
     * @param {Table} table
     * @param {string} options
     * @returns {Overview}
     */
    function overview(table, options) {
        const ptr0 = passStringToWasm0(options, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.overview(table, ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return takeFromExternrefTable0(ret[0]);
    }
    exports.overview = overview;

    /**
     * A panic is thrown with its message, which tells it apart from running out of memory: that only traps.
     */
    function report_panics() {
        wasm.report_panics();
    }
    exports.report_panics = report_panics;

    /**
     * The review so far, if any, with the rows of `table` added. `options` are `ScoreOptions`.
     * @param {Uint8Array | number[]} model
     * @param {Uint8Array | number[] | null | undefined} earlier
     * @param {Table} table
     * @param {string} options
     * @returns {Uint8Array}
     */
    function review(model, earlier, table, options) {
        let ptr0, len0, ptr1, len1, ptr2, len2;
        try {
            ptr0 = passArray8ToWasm0(model, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = isLikeNone(earlier) ? 0 : passArray8ToWasm0(earlier, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
            ptr2 = passStringToWasm0(options, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len2 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr2) { wasm.__wbindgen_free(ptr2, len2 * 1, 1); }
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        const ret = wasm.review(ptr0, len0, ptr1, len1, table, ptr2, len2);
        if (ret[3]) {
            throw takeFromExternrefTable0(ret[2]);
        }
        var v4 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        return v4;
    }
    exports.review = review;

    /**
     * A model file as one SELECT. `options` are `SqlOptions`.
     * @param {Uint8Array | number[]} bytes
     * @param {string} options
     * @returns {string}
     */
    function toSql(bytes, options) {
        let deferred4_0;
        let deferred4_1;
        try {
            let ptr0, len0, ptr1, len1;
            try {
                ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
                len0 = WASM_VECTOR_LEN;
                ptr1 = passStringToWasm0(options, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                len1 = WASM_VECTOR_LEN;
            } catch (e) {
                if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
                if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
                throw e;
            }
            const ret = wasm.toSql(ptr0, len0, ptr1, len1);
            var ptr3 = ret[0];
            var len3 = ret[1];
            if (ret[3]) {
                ptr3 = 0; len3 = 0;
                throw takeFromExternrefTable0(ret[2]);
            }
            deferred4_0 = ptr3;
            deferred4_1 = len3;
            return getStringFromWasm0(ptr3, len3);
        } finally {
            wasm.__wbindgen_free(deferred4_0, deferred4_1, 1);
        }
    }
    exports.toSql = toSql;

    /**
     * What a finished review comes to.
     * @param {Uint8Array | number[]} model
     * @param {Uint8Array | number[]} review
     * @param {string} options
     * @returns {Verdict}
     */
    function verdict(model, review, options) {
        let ptr0, len0, ptr1, len1, ptr2, len2;
        try {
            ptr0 = passArray8ToWasm0(model, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArray8ToWasm0(review, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
            ptr2 = passStringToWasm0(options, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len2 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr2) { wasm.__wbindgen_free(ptr2, len2 * 1, 1); }
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        const ret = wasm.verdict(ptr0, len0, ptr1, len1, ptr2, len2);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return takeFromExternrefTable0(ret[0]);
    }
    exports.verdict = verdict;
    function __wbg_get_imports() {
        const import0 = {
            __proto__: null,
            __wbg_Error_02b8ce375795f720: function(arg0, arg1) {
                const ret = Error(getStringFromWasm0(arg0, arg1));
                return ret;
            },
            __wbg_Number_6570ac8c87e3ba49: function(arg0) {
                const ret = Number(arg0);
                return ret;
            },
            __wbg___wbindgen_bigint_get_as_i64_7b5a0b7aef57e519: function(arg0, arg1) {
                const v = arg1;
                const ret = typeof(v) === 'bigint' ? v : undefined;
                getDataViewMemory0().setBigInt64((arg0 >>> 0) + 8 * 1, isLikeNone(ret) ? BigInt(0) : ret, true);
                getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, !isLikeNone(ret), true);
            },
            __wbg___wbindgen_boolean_get_7667a6a5929bff55: function(arg0) {
                const v = arg0;
                const ret = typeof(v) === 'boolean' ? v : undefined;
                return isLikeNone(ret) ? 0xFFFFFF : ret ? 1 : 0;
            },
            __wbg___wbindgen_debug_string_ad5ded44070a42e5: function(arg0, arg1) {
                const ret = debugString(arg1);
                const ptr1 = passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                const len1 = WASM_VECTOR_LEN;
                getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
                getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
            },
            __wbg___wbindgen_in_0106b6095ecd49ed: function(arg0, arg1) {
                const ret = arg0 in arg1;
                return ret;
            },
            __wbg___wbindgen_is_bigint_ea1709d474307aac: function(arg0) {
                const ret = typeof(arg0) === 'bigint';
                return ret;
            },
            __wbg___wbindgen_is_function_93e4d34929e77742: function(arg0) {
                const ret = typeof(arg0) === 'function';
                return ret;
            },
            __wbg___wbindgen_is_object_ed9799f5886d009e: function(arg0) {
                const val = arg0;
                const ret = typeof(val) === 'object' && val !== null;
                return ret;
            },
            __wbg___wbindgen_is_string_df954406dca35efb: function(arg0) {
                const ret = typeof(arg0) === 'string';
                return ret;
            },
            __wbg___wbindgen_is_undefined_0f0b54445780118d: function(arg0) {
                const ret = arg0 === undefined;
                return ret;
            },
            __wbg___wbindgen_jsval_eq_67eb25cbb781e9ab: function(arg0, arg1) {
                const ret = arg0 === arg1;
                return ret;
            },
            __wbg___wbindgen_jsval_loose_eq_8058a41db59058e6: function(arg0, arg1) {
                const ret = arg0 == arg1;
                return ret;
            },
            __wbg___wbindgen_number_get_07fa39051e7de697: function(arg0, arg1) {
                const obj = arg1;
                const ret = typeof(obj) === 'number' ? obj : undefined;
                getDataViewMemory0().setFloat64((arg0 >>> 0) + 8 * 1, isLikeNone(ret) ? 0 : ret, true);
                getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, !isLikeNone(ret), true);
            },
            __wbg___wbindgen_string_get_034cf9622094c65b: function(arg0, arg1) {
                const obj = arg1;
                const ret = typeof(obj) === 'string' ? obj : undefined;
                var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
                var len1 = WASM_VECTOR_LEN;
                getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
                getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
            },
            __wbg___wbindgen_throw_5fdf39e2e70b75b3: function(arg0, arg1) {
                throw new Error(getStringFromWasm0(arg0, arg1));
            },
            __wbg_arc_7e8decfe8b140ec5: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4, arg5) {
                arg0.arc(arg1, arg2, arg3, arg4, arg5);
            }, arguments); },
            __wbg_beginPath_62698744d2a5a897: function(arg0) {
                arg0.beginPath();
            },
            __wbg_call_4073268fc3103920: function() { return handleError(function (arg0, arg1) {
                const ret = arg0.call(arg1);
                return ret;
            }, arguments); },
            __wbg_call_7d3ce3f94da3e920: function() { return handleError(function (arg0, arg1, arg2) {
                const ret = arg0.call(arg1, arg2);
                return ret;
            }, arguments); },
            __wbg_closePath_21ff60f2f86de0d5: function(arg0) {
                arg0.closePath();
            },
            __wbg_codePointAt_554dcfd2c2ee0db2: function(arg0, arg1) {
                const ret = arg0.codePointAt(arg1 >>> 0);
                return ret;
            },
            __wbg_done_21a969b4bf5772fb: function(arg0) {
                const ret = arg0.done;
                return ret;
            },
            __wbg_entries_63e0d256603b0ad6: function(arg0) {
                const ret = Object.entries(arg0);
                return ret;
            },
            __wbg_fillRect_acec93f43b2a9661: function(arg0, arg1, arg2, arg3, arg4) {
                arg0.fillRect(arg1, arg2, arg3, arg4);
            },
            __wbg_fillText_72b624ccb9803f82: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4) {
                arg0.fillText(getStringFromWasm0(arg1, arg2), arg3, arg4);
            }, arguments); },
            __wbg_fill_e613cd8600b7671e: function(arg0) {
                arg0.fill();
            },
            __wbg_fromCodePoint_ba9764abdc6bc8bf: function() { return handleError(function (arg0) {
                const ret = String.fromCodePoint(arg0 >>> 0);
                return ret;
            }, arguments); },
            __wbg_from_f741e2e8467abdf2: function(arg0) {
                const ret = Array.from(arg0);
                return ret;
            },
            __wbg_getContext_b24a8ab7dbe50093: function() { return handleError(function (arg0, arg1, arg2) {
                const ret = arg0.getContext(getStringFromWasm0(arg1, arg2));
                return isLikeNone(ret) ? 0 : addToExternrefTable0(ret);
            }, arguments); },
            __wbg_getRandomValues_2dd18d196cda08aa: function() { return handleError(function (arg0, arg1) {
                globalThis.crypto.getRandomValues(getArrayU8FromWasm0(arg0, arg1));
            }, arguments); },
            __wbg_get_3725b6c1ab262b60: function() { return handleError(function (arg0, arg1) {
                const ret = Reflect.get(arg0, arg1);
                return ret;
            }, arguments); },
            __wbg_get_3cff25fa59904b7a: function(arg0, arg1) {
                const ret = arg0[arg1 >>> 0];
                return ret;
            },
            __wbg_get_unchecked_c433d9bd21adda30: function(arg0, arg1) {
                const ret = arg0[arg1 >>> 0];
                return ret;
            },
            __wbg_get_with_ref_key_fc601247060b7204: function(arg0, arg1) {
                const ret = arg0[arg1];
                return ret;
            },
            __wbg_height_81bf1e72cdfbe716: function(arg0) {
                const ret = arg0.height;
                return ret;
            },
            __wbg_instanceof_ArrayBuffer_401a52be8adfc044: function(arg0) {
                let result;
                try {
                    result = arg0 instanceof ArrayBuffer;
                } catch (_) {
                    result = false;
                }
                const ret = result;
                return ret;
            },
            __wbg_instanceof_CanvasRenderingContext2d_9be6083c7886a969: function(arg0) {
                let result;
                try {
                    result = arg0 instanceof CanvasRenderingContext2D;
                } catch (_) {
                    result = false;
                }
                const ret = result;
                return ret;
            },
            __wbg_instanceof_Map_de06b8b9d80efd7e: function(arg0) {
                let result;
                try {
                    result = arg0 instanceof Map;
                } catch (_) {
                    result = false;
                }
                const ret = result;
                return ret;
            },
            __wbg_instanceof_Uint8Array_12e63a09294277d5: function(arg0) {
                let result;
                try {
                    result = arg0 instanceof Uint8Array;
                } catch (_) {
                    result = false;
                }
                const ret = result;
                return ret;
            },
            __wbg_isArray_be604e9114d2452d: function(arg0) {
                const ret = Array.isArray(arg0);
                return ret;
            },
            __wbg_isSafeInteger_8b0b3a47d09f29c7: function(arg0) {
                const ret = Number.isSafeInteger(arg0);
                return ret;
            },
            __wbg_iterator_216612e736f8115d: function() {
                const ret = Symbol.iterator;
                return ret;
            },
            __wbg_length_389d1d9c3cbfaa6a: function(arg0) {
                const ret = arg0.length;
                return ret;
            },
            __wbg_length_3ab5ad809ab3438d: function(arg0) {
                const ret = arg0.length;
                return ret;
            },
            __wbg_length_6113f018ede03ea4: function(arg0) {
                const ret = arg0.length;
                return ret;
            },
            __wbg_lineTo_6a7c876a667178e8: function(arg0, arg1, arg2) {
                arg0.lineTo(arg1, arg2);
            },
            __wbg_moveTo_a92cc997898ec48c: function(arg0, arg1, arg2) {
                arg0.moveTo(arg1, arg2);
            },
            __wbg_new_5171a2fe04949f0c: function(arg0) {
                const ret = new Uint8Array(arg0);
                return ret;
            },
            __wbg_new_5c129466051b228f: function() {
                const ret = new Object();
                return ret;
            },
            __wbg_new_60348465cee0d6ac: function() {
                const ret = new Array();
                return ret;
            },
            __wbg_new_66f64a9593eec818: function() {
                const ret = new Map();
                return ret;
            },
            __wbg_new_from_slice_1abb9b1d00a936ce: function(arg0, arg1) {
                const ret = new Uint8Array(getArrayU8FromWasm0(arg0, arg1));
                return ret;
            },
            __wbg_next_36e14f37bad54402: function() { return handleError(function (arg0) {
                const ret = arg0.next();
                return ret;
            }, arguments); },
            __wbg_next_dd439279f17ec83f: function(arg0) {
                const ret = arg0.next;
                return ret;
            },
            __wbg_normalize_655e2c9b12ce9151: function(arg0, arg1, arg2) {
                const ret = arg0.normalize(getStringFromWasm0(arg1, arg2));
                return ret;
            },
            __wbg_prototypesetcall_b166d12b7c89fd45: function(arg0, arg1, arg2) {
                Uint8Array.prototype.set.call(getArrayU8FromWasm0(arg0, arg1), arg2);
            },
            __wbg_restore_c5b061aceda3672b: function(arg0) {
                arg0.restore();
            },
            __wbg_rotate_8e8ae8320b4b31d9: function() { return handleError(function (arg0, arg1) {
                arg0.rotate(arg1);
            }, arguments); },
            __wbg_save_133cfb237a5b5ae7: function(arg0) {
                arg0.save();
            },
            __wbg_set_8d34fee8070a4c9f: function(arg0, arg1, arg2) {
                arg0[arg1 >>> 0] = arg2;
            },
            __wbg_set_e4b9a833d288759a: function(arg0, arg1, arg2) {
                arg0[arg1] = arg2;
            },
            __wbg_set_fbfeca143af45d8b: function(arg0, arg1, arg2) {
                const ret = arg0.set(arg1, arg2);
                return ret;
            },
            __wbg_set_fillStyle_23558d393790a234: function(arg0, arg1) {
                arg0.fillStyle = arg1;
            },
            __wbg_set_font_babecbc6976a4438: function(arg0, arg1, arg2) {
                arg0.font = getStringFromWasm0(arg1, arg2);
            },
            __wbg_set_lineWidth_3ead42826bfb6cca: function(arg0, arg1) {
                arg0.lineWidth = arg1;
            },
            __wbg_set_strokeStyle_3a6f82877bde3571: function(arg0, arg1) {
                arg0.strokeStyle = arg1;
            },
            __wbg_set_textAlign_7a01cc4d959723c6: function(arg0, arg1, arg2) {
                arg0.textAlign = getStringFromWasm0(arg1, arg2);
            },
            __wbg_set_textBaseline_00e4191007eca1d0: function(arg0, arg1, arg2) {
                arg0.textBaseline = getStringFromWasm0(arg1, arg2);
            },
            __wbg_stringify_ddf4847b468ee1d6: function() { return handleError(function (arg0) {
                const ret = JSON.stringify(arg0);
                return ret;
            }, arguments); },
            __wbg_stroke_f2b32e73fa46aad4: function(arg0) {
                arg0.stroke();
            },
            __wbg_translate_8065c0f967740bf3: function() { return handleError(function (arg0, arg1, arg2) {
                arg0.translate(arg1, arg2);
            }, arguments); },
            __wbg_value_f345d42ca4540d36: function(arg0) {
                const ret = arg0.value;
                return ret;
            },
            __wbg_width_885baa0a89226b3d: function(arg0) {
                const ret = arg0.width;
                return ret;
            },
            __wbindgen_generic_0000000000000001: function(arg0) {
                // Cast intrinsic for `F64 -> Externref`.
                const ret = arg0;
                return ret;
            },
            __wbindgen_generic_0000000000000002: function(arg0) {
                // Cast intrinsic for `I64 -> Externref`.
                const ret = arg0;
                return ret;
            },
            __wbindgen_generic_0000000000000003: function(arg0, arg1) {
                // Cast intrinsic for `Ref(Slice(U8)) -> NamedExternref("Uint8Array")`.
                const ret = getArrayU8FromWasm0(arg0, arg1);
                return ret;
            },
            __wbindgen_generic_0000000000000004: function(arg0, arg1) {
                // Cast intrinsic for `Ref(String) -> Externref`.
                const ret = getStringFromWasm0(arg0, arg1);
                return ret;
            },
            __wbindgen_generic_0000000000000005: function(arg0) {
                // Cast intrinsic for `U64 -> Externref`.
                const ret = BigInt.asUintN(64, arg0);
                return ret;
            },
            __wbindgen_init_externref_table: function() {
                const table = wasm.__wbindgen_externrefs;
                table.set(0, undefined);
                table.set(1024, undefined);
                table.set(1025, null);
                table.set(1026, true);
                table.set(1027, false);
            },
        };
        return {
            __proto__: null,
            "./propensity_bg.js": import0,
        };
    }

    const BatchesFinalization = (typeof FinalizationRegistry === 'undefined')
        ? { register: () => {}, unregister: () => {} }
        : new FinalizationRegistry(ptr => wasm.__wbg_batches_free(ptr, 1));
    const OutlinerFinalization = (typeof FinalizationRegistry === 'undefined')
        ? { register: () => {}, unregister: () => {} }
        : new FinalizationRegistry(ptr => wasm.__wbg_outliner_free(ptr, 1));
    const ReaderFinalization = (typeof FinalizationRegistry === 'undefined')
        ? { register: () => {}, unregister: () => {} }
        : new FinalizationRegistry(ptr => wasm.__wbg_reader_free(ptr, 1));
    const TaskFinalization = (typeof FinalizationRegistry === 'undefined')
        ? { register: () => {}, unregister: () => {} }
        : new FinalizationRegistry(ptr => wasm.__wbg_task_free(ptr, 1));
    const WorksiteFinalization = (typeof FinalizationRegistry === 'undefined')
        ? { register: () => {}, unregister: () => {} }
        : new FinalizationRegistry(ptr => wasm.__wbg_worksite_free(ptr, 1));

    function addToExternrefTable0(obj) {
        const idx = wasm.__externref_table_alloc();
        wasm.__wbindgen_externrefs.set(idx, obj);
        return idx;
    }

    function debugString(val) {
        switch (typeof val) {
            // primitive types
            case 'number':
            case 'boolean':
            case 'undefined':
            return `${val}`;
            case 'string':
            return JSON.stringify(val);
            case 'bigint':
            return `${val}n`;
            case 'symbol':
            return val.description !== undefined
                ? `Symbol(${val.description})`
                : 'Symbol';
            case 'function':
            return typeof val.name === 'string' && val.name !== ''
                ? `Function(${val.name})`
                : 'Function';
            case 'object': {
                if (val === null) {
                    return 'null';
                }
                // objects
                if (Array.isArray(val)) {
                    return '[' + Array.from(val, debugString).join(', ') + ']';
                }
                // errors
                if (val instanceof Error) {
                    return `${val.name}: ${val.message}\n${val.stack}`;
                }

                const toStringOutput = toString.call(val);
                // Test for built-in
                const className = /\[object ([^\]]+)\]/.exec(toStringOutput)?.[1];

                // Failed to match the standard '[object ClassName]'
                if (className === undefined) {
                    return toStringOutput;
                }
                if (className === 'Object') {
                    // we're a user defined class or Object
                    // JSON.stringify avoids problems with cycles, and is generally much
                    // easier than looping through ownProperties of `val`.
                    try {
                        return 'Object(' + JSON.stringify(val) + ')';
                    } catch (_) {
                        return 'Object';
                    }
                }
                // TODO we could test for more things here, like `Set`s and `Map`s.
                return className;
            }
            // Per MDN: 'This list of values is exhaustive.'
            // https://developer.mozilla.org/en-US/docs/Web/JavaScript/Reference/Operators/typeof#description
        }
    }

    function getArrayU8FromWasm0(ptr, len) {
        ptr = ptr >>> 0;
        return getUint8ArrayMemory0().subarray(ptr / 1, ptr / 1 + len);
    }

    let cachedDataViewMemory0 = null;
    function getDataViewMemory0() {
        if (cachedDataViewMemory0 === null || cachedDataViewMemory0.buffer.detached === true || (cachedDataViewMemory0.buffer.detached === undefined && cachedDataViewMemory0.buffer !== wasm.memory.buffer)) {
            cachedDataViewMemory0 = new DataView(wasm.memory.buffer);
        }
        return cachedDataViewMemory0;
    }

    let cachedFloat64ArrayMemory0 = null;
    function getFloat64ArrayMemory0() {
        if (cachedFloat64ArrayMemory0 === null || cachedFloat64ArrayMemory0.byteLength === 0) {
            cachedFloat64ArrayMemory0 = new Float64Array(wasm.memory.buffer);
        }
        return cachedFloat64ArrayMemory0;
    }

    function getStringFromWasm0(ptr, len) {
        ptr = ptr >>> 0;
        if (len <= 12) {
            const mem = getUint8ArrayMemory0();
            const end = ptr + len;
            let str = '';
            let i = ptr;
            for (; i + 4 <= end; i += 4) {
                const a = mem[i], b = mem[i + 1], c = mem[i + 2], d = mem[i + 3];
                if ((a | b | c | d) > 0x7F) break;
                str += String.fromCharCode(a, b, c, d);
            }
            for (; i < end; i++) {
                if (mem[i] > 0x7F) break;
                str += String.fromCharCode(mem[i]);
            }
            if (i === end) return str;
        }
        return decodeText(getUint8ArrayMemory0().subarray(ptr, ptr + len));
    }

    let cachedUint8ArrayMemory0 = null;
    function getUint8ArrayMemory0() {
        if (cachedUint8ArrayMemory0 === null || cachedUint8ArrayMemory0.byteLength === 0) {
            cachedUint8ArrayMemory0 = new Uint8Array(wasm.memory.buffer);
        }
        return cachedUint8ArrayMemory0;
    }

    function handleError(f, args) {
        try {
            return f.apply(this, args);
        } catch (e) {
            const idx = addToExternrefTable0(e);
            wasm.__wbindgen_exn_store(idx);
            return null;
        }
    }

    function isLikeNone(x) {
        return x === undefined || x === null;
    }

    function passArray8ToWasm0(arg, malloc) {
        const ptr = malloc(arg.length * 1, 1) >>> 0;
        getUint8ArrayMemory0().set(arg, ptr / 1);
        WASM_VECTOR_LEN = arg.length;
        return ptr;
    }

    function passArrayF64ToWasm0(arg, malloc) {
        const ptr = malloc(arg.length * 8, 8) >>> 0;
        getFloat64ArrayMemory0().set(arg, ptr / 8);
        WASM_VECTOR_LEN = arg.length;
        return ptr;
    }

    function passStringToWasm0(arg, malloc, realloc) {
        if (realloc === undefined) {
            const buf = cachedTextEncoder.encode(arg);
            const ptr = malloc(buf.length, 1) >>> 0;
            getUint8ArrayMemory0().subarray(ptr, ptr + buf.length).set(buf);
            WASM_VECTOR_LEN = buf.length;
            return ptr;
        }

        let len = arg.length;
        let ptr = malloc(len, 1) >>> 0;

        const mem = getUint8ArrayMemory0();

        let offset = 0;

        for (; offset < len; offset++) {
            const code = arg.charCodeAt(offset);
            if (code > 0x7F) break;
            mem[ptr + offset] = code;
        }
        if (offset !== len) {
            if (offset !== 0) {
                arg = arg.slice(offset);
            }
            ptr = realloc(ptr, len, len = offset + arg.length * 3, 1) >>> 0;
            const view = getUint8ArrayMemory0().subarray(ptr + offset, ptr + len);
            const ret = cachedTextEncoder.encodeInto(arg, view);

            offset += ret.written;
            ptr = realloc(ptr, len, offset, 1) >>> 0;
        }

        WASM_VECTOR_LEN = offset;
        return ptr;
    }

    function takeFromExternrefTable0(idx) {
        const value = wasm.__wbindgen_externrefs.get(idx);
        wasm.__externref_table_dealloc(idx);
        return value;
    }

    let cachedTextDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
    cachedTextDecoder.decode();
    function decodeText(bytes) {
        return cachedTextDecoder.decode(bytes);
    }

    const cachedTextEncoder = new TextEncoder();

    if (!('encodeInto' in cachedTextEncoder)) {
        cachedTextEncoder.encodeInto = function (arg, view) {
            const buf = cachedTextEncoder.encode(arg);
            view.set(buf);
            return {
                read: arg.length,
                written: buf.length
            };
        };
    }

    let WASM_VECTOR_LEN = 0;

    let wasmModule, wasmInstance, wasm;
    function __wbg_finalize_init(instance, module) {
        wasmInstance = instance;
        wasm = instance.exports;
        wasmModule = module;
        cachedDataViewMemory0 = null;
        cachedFloat64ArrayMemory0 = null;
        cachedUint8ArrayMemory0 = null;
        wasm.__wbindgen_start();
        return wasm;
    }

    async function __wbg_load(module, imports) {
        if (typeof Response === 'function' && module instanceof Response) {
            if (!module.ok) {
                throw new Error(`failed to fetch Wasm: ${module.status} ${module.statusText} fetching '${module.url}'`);
            }

            if (typeof WebAssembly.instantiateStreaming === 'function') {
                try {
                    return await WebAssembly.instantiateStreaming(module, imports);
                } catch (e) {
                    const validResponse = expectedResponseType(module.type);

                    if (validResponse && module.headers.get('Content-Type') !== 'application/wasm') {
                        console.warn("`WebAssembly.instantiateStreaming` failed because your server does not serve Wasm with `application/wasm` MIME type. Falling back to `WebAssembly.instantiate` which is slower. Original error:\n", e);

                    } else { throw e; }
                }
            }

            const bytes = await module.arrayBuffer();
            return await WebAssembly.instantiate(bytes, imports);
        } else {
            const instance = await WebAssembly.instantiate(module, imports);

            if (instance instanceof WebAssembly.Instance) {
                return { instance, module };
            } else {
                return instance;
            }
        }

        function expectedResponseType(type) {
            switch (type) {
                case 'basic': case 'cors': case 'default': return true;
            }
            return false;
        }
    }

    function initSync(module) {
        if (wasm !== undefined) return wasm;


        if (module !== undefined) {
            if (Object.getPrototypeOf(module) === Object.prototype) {
                ({module} = module)
            } else {
                console.warn('using deprecated parameters for `initSync()`; pass a single object instead')
            }
        }

        const imports = __wbg_get_imports();
        if (!(module instanceof WebAssembly.Module)) {
            module = new WebAssembly.Module(module);
        }
        const instance = new WebAssembly.Instance(module, imports);
        return __wbg_finalize_init(instance, module);
    }

    let __wbg_init_promise;
    async function __wbg_init(module_or_path) {
        if (wasm !== undefined) return wasm;
        if (__wbg_init_promise === undefined) {
            __wbg_init_promise = __wbg_init_once(module_or_path);
            __wbg_init_promise.catch(() => { __wbg_init_promise = undefined; });
        }
        return __wbg_init_promise;
    }

    async function __wbg_init_once(module_or_path) {

        if (module_or_path !== undefined) {
            if (Object.getPrototypeOf(module_or_path) === Object.prototype) {
                ({module_or_path} = module_or_path)
            } else {
                console.warn('using deprecated parameters for the initialization function; pass a single object instead')
            }
        }


        const imports = __wbg_get_imports();

        if (typeof module_or_path === 'string' || (typeof Request === 'function' && module_or_path instanceof Request) || (typeof URL === 'function' && module_or_path instanceof URL)) {
            module_or_path = fetch(module_or_path);
        }

        const { instance, module } = await __wbg_load(await module_or_path, imports);

        return __wbg_finalize_init(instance, module);
    }

    return Object.assign(__wbg_init, { initSync }, exports);
})({ __proto__: null });

return wasm_bindgen;
}
