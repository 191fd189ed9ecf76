/* tslint:disable */
/* eslint-disable */

export type { Kind as ColumnKind, Column as ColumnData, Table as TableData, Scores as ScoreData, Theme as ChartTheme };
export type { Method as CalibrationMethod, Options as MetricOptions, Validation as ValidationOptions, Value as OutcomeValue };
type Choices<L> = L extends unknown ? { [Kind in keyof L]: Kind | ({ kind: Kind } & L[Kind]) }[keyof L] : never;
type Searches<Parameters> = {
    /** Its name in the report. */
    name?: string;
    /** How its columns are chosen. */
    select?: Choices<Selection> | null;
    /** How its training rows are evened out. */
    resample?: Resample | null;
    /** Values to try for some parameters, by cross-validation within the training rows. */
    grid?: { [Name in keyof Parameters]?: Parameters[Name][] };
};
type WithSearches<L> = L extends unknown ? { [Kind in keyof L]: L[Kind] & Searches<L[Kind]> } : never;
/** A kind of learner, or an object with its `kind`, its parameters and any searches. */
export type LearnerChoice = Choices<WithSearches<Learner>>;


/**
 * A candidate's main figures in one fold.
 */
export interface FoldFigures {
    /**
     * The share called rightly, at a threshold of one half.
     */
    accuracy: number;
    /**
     * The share of hits among those called.
     */
    precision: number;
    /**
     * The share of hits that were called.
     */
    recall: number;
    /**
     * The harmonic mean of precision and recall.
     */
    f1: number;
    /**
     * The chance that a hit outranks a non-hit.
     */
    auc: number;
    /**
     * Average precision.
     */
    prAuc: number;
    /**
     * The mean squared error of the probabilities.
     */
    brier: number;
    /**
     * The mean of −ln(probability given to what happened).
     */
    logLoss: number;
}

/**
 * A cell as the API shows it.
 */
export type Cell = null | number | string;

/**
 * A column of a log that is summarised.
 */
export interface LogColumn {
    /**
     * Its name in the log.
     */
    name: string;
    /**
     * What its cells are read as, whatever a log by itself would suggest.
     */
    kind: LogColumnKind;
    /**
     * For numbers, the decimal mark where a log does not show its own.
     */
    decimal?: Decimal;
    /**
     * For numbers, the unit that they are converted to.
     */
    unit?: string;
    /**
     * For dates, the order of their parts where a log does not show its own.
     */
    dateOrder?: DateOrder;
    /**
     * For a category, the values whose events are counted.
     */
    levels?: string[];
}

/**
 * A column that is not used.
 */
export interface Excluded {
    /**
     * Its name.
     */
    column: string;
    /**
     * Why.
     */
    code: Exclusion;
}

/**
 * A database engine.
 */
export type Dialect = "duckdb" | "postgres" | "spark";

/**
 * A job on its way to a worker.
 */
export interface Ticket {
    /**
     * To be quoted in [`Task::deliver`].
     */
    id: number;
    /**
     * Its share of the whole task.
     */
    share: number;
    /**
     * What it is for.
     */
    label: string;
    /**
     * For [`Worksite::run_encoded`].
     */
    job: Uint8Array;
}

/**
 * A kind of learner with its parameters.
 */
export type Learner = { logistic: Logistic } | { lda: Lda } | { "naive-bayes": NaiveBayes } | { additive: Additive } | { knn: Knn } | { "improved-knn": ImprovedKnn } | { svm: Svm } | { tree: Cart } | { forest: Forest } | { adaboost: AdaBoost } | { boosting: Boosting } | { mlp: Mlp } | { "elsa-ann": ElsaAnn } | { lstm: Lstm } | { "avg-lstm": AverageLstm } | { "snapshot-lstm": SnapshotLstm } | { "sw-lstm": WeightedLstm } | { "stacked-cnn": StackedCnn };

/**
 * A model's file, with its description.
 */
export interface ModelData {
    /**
     * The file, in the current format.
     */
    bytes: Uint8Array;
    /**
     * What it predicts and needs.
     */
    info: ModelInfo;
    /**
     * As JSON; empty if the report holds it.
     */
    summary: string;
    /**
     * As JSON; empty if it has none.
     */
    report: string;
}

/**
 * A multilayer perceptron, stopped early on rows that it holds out.
 */
export interface Mlp {
    /**
     * The units of each hidden layer. Default [64, 32].
     */
    hidden?: number[];
    /**
     * The most passes over the rows. Default 100.
     */
    epochs?: number;
    /**
     * The rows in a step. Default 128.
     */
    batch?: number;
    /**
     * Adam's rate. Default 0.003.
     */
    learningRate?: number;
    /**
     * The share of each weight lost in a step, per unit of rate. Default 0.05.
     */
    weightDecay?: number;
    /**
     * Stop after this many epochs without progress. Default 4.
     */
    earlyStopping?: number;
    /**
     * How numbers are encoded. Default `"smooth"`.
     */
    scaling?: Scaling;
}

/**
 * A named column of a [`Table`].
 */
export interface Column {
    /**
     * Trimmed, and unique in its table.
     */
    name: string;
    /**
     * What it holds.
     */
    kind: Kind;
    /**
     * How its cells are written.
     */
    notation: unknown;
    /**
     * The number of blank cells.
     */
    missing: number;
    /**
     * The number of different values, blanks aside.
     */
    distinct: number;
    /**
     * Each row's entry in `dictionary`.
     */
    codes: [width: number, bytes: Uint8Array];
    /**
     * The distinct cells, as typed.
     */
    dictionary: Dictionary;
    /**
     * For a sequence, its steps.
     */
    steps: Steps | null;
    /**
     * Where it came from.
     */
    provenance: Provenance;
}

/**
 * A random forest.
 */
export interface Forest {
    /**
     * The number of trees, each on rows drawn with replacement. Default 200.
     */
    trees?: number;
    /**
     * The most questions on a path. Default 10.
     */
    depth?: number;
    /**
     * The fewest draws in a leaf. Default 1.
     */
    minLeaf?: number;
    /**
     * The columns that each split chooses among. Default: the square root of their number.
     */
    columnsPerSplit?: number | null;
}

/**
 * A share of hits.
 */
export interface Rate {
    /**
     * The customers.
     */
    customers: number;
    /**
     * The hits among them.
     */
    hits: number;
    /**
     * Their share.
     */
    rate: number;
    /**
     * Its lower 95% Wilson bound.
     */
    low: number;
    /**
     * The upper bound.
     */
    high: number;
    /**
     * Their mean probability.
     */
    promised: number;
}

/**
 * A support vector machine.
 */
export interface Svm {
    /**
     * Default `"rbf"`.
     */
    kernel?: KernelKind;
    /**
     * The cost of a margin error. Default 1.
     */
    c?: number;
    /**
     * The γ of exp(−γ × distance²). Default: one over the summed variance of the columns.
     */
    gamma?: number | null;
    /**
     * The radial kernel learns from a random sample of this many rows at most, since its time grows with their square. Default 20,000.
     */
    maxRows?: number;
}

/**
 * A table as training would take it.
 */
export interface Overview {
    /**
     * The outcome column, given or suggested; null if no column could be one.
     */
    target: string | null;
    /**
     * Whether the outcome was given, or its name or values make it plain and no other column comes close.
     */
    confident: boolean;
    /**
     * How the outcome tells a hit.
     */
    kind: OutcomeKind | null;
    /**
     * Whether the hits are leavers to keep or buyers to win.
     */
    goal: Goal | null;
    /**
     * The date of the data; null if no date is used.
     */
    asOf: DateOfData | null;
    /**
     * The outcome's values. For a date: the rows that have one, and the rest.
     */
    values: OutcomeLevel[];
    /**
     * Why the outcome cannot be trained on as it stands.
     */
    problem: Problem | null;
    /**
     * The customer ID column.
     */
    customer: string | null;
    /**
     * Every column, in the file's order.
     */
    columns: ColumnOverview[];
    /**
     * Leaks, copies and drift.
     */
    notices: Problem[];
}

/**
 * A table's scores, and what they answer.
 */
export interface ListBasis {
    /**
     * The scores.
     */
    scored: Scored;
    /**
     * The model's question.
     */
    question: Question;
    /**
     * What separated the cells of the table's file.
     */
    delimiter: string | null;
    /**
     * The decimal mark that its numbers showed.
     */
    decimal: Decimal | null;
}

/**
 * A table's scores, as JavaScript holds them.
 */
export interface Scored {
    /**
     * Calibrated.
     */
    probability: Uint8Array;
    /**
     * From 1.
     */
    rank: Uint8Array;
    /**
     * The names of the model's features.
     */
    features: string[];
    /**
     * For each row and reason, its place in `features`.
     */
    reasonFeatures: Uint8Array;
    /**
     * For each row and reason, its effect.
     */
    reasonEffects: Uint8Array;
}

/**
 * A table, and what was learnt in reading it.
 */
export interface Read {
    /**
     * The data.
     */
    table: Table;
    /**
     * How it was written.
     */
    format: Format;
    /**
     * What was left out or assumed.
     */
    notices: Problem[];
}

/**
 * A value of the outcome column, as a caller may give it.
 */
export type Value = string | number | boolean;

/**
 * A way of calibrating.
 */
export type Method = "none" | "platt" | "beta" | "isotonic";

/**
 * A way of choosing columns.
 */
export type Selection = { "xgb-bfs": XgbBfs } | { rfe: Rfe } | { embedded: Embedded };

/**
 * A way of evening out the classes.
 */
export type Resample = "smote" | "ncl" | "undersample";

/**
 * AdaBoost.
 */
export interface AdaBoost {
    /**
     * The number of trees. Default 50.
     */
    trees?: number;
    /**
     * Their depth. Default 1.
     */
    depth?: number;
    /**
     * What each tree's vote is multiplied by. Default 1.
     */
    learningRate?: number;
}

/**
 * An additive model.
 */
export interface Additive {
    /**
     * How many times each curve is refitted. Default 10.
     */
    sweeps?: number;
}

/**
 * An option that takes one value or an array of them.
 */
export type OneOrMany<T> = T | T[];

/**
 * Boosted trees.
 */
export interface Boosting {
    /**
     * The number of trees. If it is left out, trees are added until they stop helping.
     */
    trees?: number | null;
    /**
     * The depth of each tree. Default 5.
     */
    depth?: number;
    /**
     * The share of each tree's step that is taken. Default 0.1.
     */
    learningRate?: number;
    /**
     * The L2 penalty on leaf weights. Default 1.
     */
    lambda?: number;
    /**
     * The least gain that justifies a split. Default 0.
     */
    gamma?: number;
    /**
     * The least sum of hessians in a leaf. Default 1.
     */
    minChildWeight?: number;
    /**
     * The share of rows drawn for each tree. Default 1.
     */
    rowSample?: number;
    /**
     * The share of columns drawn for each tree. Default 1.
     */
    columnSample?: number;
    /**
     * Whether each number is offered one random threshold at a node rather than all, which gives smoother trees. Default false.
     */
    randomCuts?: boolean;
    /**
     * Whether all nodes of a level ask the same question, which suits effects that hold throughout. Default false.
     */
    symmetric?: boolean;
    /**
     * Whether the trees start from an additive model, and so need learn only what it cannot. Default false.
     */
    fromAdditive?: boolean;
    /**
     * Stop once this many trees in a row have not helped on held-out rows; `trees` is then the most.
     */
    earlyStopping?: number | null;
    /**
     * With early stopping, the share of trees to add beyond the best number: a mean of fold models bears more than one alone. Default 0.
     */
    overrun?: number;
    /**
     * How much a hit counts against a non-hit. The probabilities are corrected for it. Default 1.
     */
    positiveWeight?: number;
}

/**
 * Colours, as red, green and blue, and the font.
 */
export interface Theme {
    /**
     * Behind everything.
     */
    background: [number, number, number];
    /**
     * Titles and the legend.
     */
    text: [number, number, number];
    /**
     * Tick labels and reference lines.
     */
    muted: [number, number, number];
    /**
     * Grid lines.
     */
    grid: [number, number, number];
    /**
     * The series' colours.
     */
    palette: [number, number, number][];
    /**
     * A CSS font family.
     */
    font: string;
}

/**
 * Columns of equal length.
 */
export interface Table {
    /**
     * The number of data rows.
     */
    rows: number;
    /**
     * The columns, in the file's order.
     */
    columns: Column[];
    /**
     * How it was made from event logs.
     */
    origin?: unknown;
}

/**
 * Customers who meet all of some conditions.
 */
export interface Segment extends Share {
    /**
     * One for each column.
     */
    conditions: Condition[];
    /**
     * How many customers of the file they are.
     */
    customers: number;
}

/**
 * Customers with like probabilities.
 */
export interface CalibrationBin {
    /**
     * The lowest probability of the bin.
     */
    from: number;
    /**
     * The highest.
     */
    to: number;
    /**
     * Its customers.
     */
    customers: number;
    /**
     * Their mean probability.
     */
    predicted: number;
    /**
     * Their share of hits.
     */
    observed: number;
    /**
     * The lower 95% Wilson bound of `observed`.
     */
    low: number;
    /**
     * The upper bound.
     */
    high: number;
}

/**
 * ELSA/ANN: an evolutionary search for columns, and a network with one hidden layer on those that it finds.
 */
export interface ElsaAnn {
    /**
     * The most sets of columns to try. Default 240.
     */
    evaluations?: number;
    /**
     * The agents at the start, and about as many as the energy supports. Default 20.
     */
    agents?: number;
    /**
     * The depth of the list at which the share of hits captured is judged. Default 0.2.
     */
    depth?: number;
    /**
     * The hidden units. Default 8.
     */
    units?: number;
    /**
     * The passes over the rows for each network. Default 10.
     */
    epochs?: number;
}

/**
 * Everything that is reported about one set of scores.
 */
export interface Evaluation {
    /**
     * The number of customers judged.
     */
    rows: number;
    /**
     * The hits among them; under `baseRate`, as many as that rate implies.
     */
    positives: number;
    /**
     * The real share of hits, if one was given. Every count of hits and every rate is then an estimate at that share.
     */
    baseRate: number | null;
    /**
     * The chance that a hit outranks a non-hit.
     */
    auc: number;
    /**
     * The lower 95% bound of `auc`, by DeLong's variance.
     */
    aucLow: number;
    /**
     * The upper 95% bound of `auc`.
     */
    aucHigh: number;
    /**
     * Average precision.
     */
    prAuc: number;
    /**
     * The mean of −ln(probability given to what happened).
     */
    logLoss: number;
    /**
     * The mean squared error of the probabilities.
     */
    brier: number;
    /**
     * The widest gap between the shares of hits and of non-hits above a score.
     */
    ks: number;
    /**
     * The mean gap between predicted and observed rates, over the calibration bins.
     */
    ece: number;
    /**
     * The counts at a threshold.
     */
    confusion: Confusion;
    /**
     * The hit-rate-by-depth table.
     */
    depths: Depth[];
    /**
     * Predicted against observed rates.
     */
    calibration: CalibrationBin[];
    /**
     * Hits found by customers contacted, from which gains, lift, ROC and precision-recall curves follow.
     */
    curve: CurvePoint[];
}

/**
 * Expected profit by depth.
 */
export interface CampaignPlan {
    /**
     * The most profitable depth within the budget. It has no customers if no depth pays.
     */
    best: Outlook;
    /**
     * The greatest depth at which the campaign does not lose money, whatever the budget; null if there is none.
     */
    breakEven: Outlook | null;
    /**
     * The least probability at which one more contact pays for itself; null if the value is a column.
     */
    leastProbability: number | null;
    /**
     * The length of the longest list that the budget allows.
     */
    affordable: number;
    /**
     * At the depths of the depth table.
     */
    depths: Outlook[];
    /**
     * At 200 even steps, for a chart.
     */
    curve: Outlook[];
    /**
     * What the control group of the best list can show; null without one.
     */
    design: ControlDesign | null;
    /**
     * What was assumed.
     */
    notices: Problem[];
}

/**
 * For each of some columns, what a customer must have in it.
 */
export type Eligibility = Record<string, Criterion>;

/**
 * How a file was found to be written.
 */
export interface Format {
    /**
     * The text encoding; none for a format that is not text.
     */
    encoding: string | null;
    /**
     * A few names and values that are not ASCII, by which a wrong encoding is seen.
     */
    nonAscii: string[];
    /**
     * What separates the cells; none unless it is delimited text with several columns.
     */
    delimiter: string | null;
    /**
     * The decimal mark of most columns that show one; none if none does.
     */
    decimal: Decimal | null;
    /**
     * Whether a row named the columns.
     */
    header: boolean;
    /**
     * The sheet that was read.
     */
    sheet: string | null;
    /**
     * All the workbook's sheets.
     */
    sheets: string[];
    /**
     * How many of the sheet's rows a filter hides, whether or not they were read.
     */
    filteredRows: number;
}

/**
 * How a list and its outcomes are joined. What is left out is found from the files, or asked for.
 */
export interface FollowUpOptions {
    /**
     * The list's column of IDs.
     */
    id?: string | null;
    /**
     * That of the outcomes.
     */
    outcomeId?: string | null;
    /**
     * The outcome column: labels, an amount or a date. `false` if being in the file is the outcome.
     */
    target?: string | false;
    /**
     * The value, or values, that count as a hit.
     */
    positive?: OneOrMany<Value>;
    /**
     * A column of money, which is summed for each customer.
     */
    amount?: string | null;
    /**
     * What a listed customer who is not among the outcomes counts as.
     */
    absent?: Absent | null;
    /**
     * The column that dates the rows.
     */
    date?: string | null;
    /**
     * The first day that counts, as an ISO date.
     */
    from?: string | null;
    /**
     * The last day that counts.
     */
    to?: string | null;
    /**
     * The sheets to read. Default: all that have listed customers.
     */
    sheets?: string[] | null;
    /**
     * The question of the model that made the list.
     */
    learnt?: Question | null;
}

/**
 * How a list is shown.
 */
export interface ViewOptions {
    /**
     * Only the customers with this text in some cell, in any letter case.
     */
    search?: string;
    /**
     * The column to sort by. Default: the place on the list.
     */
    sortBy?: string | null;
    /**
     * Whether to sort from the top down. Blanks come last either way.
     */
    descending?: boolean;
}

/**
 * How a neighbour's vote falls with its distance d.
 */
export type Weights = "inverse" | "dudani";

/**
 * How a series is drawn.
 */
export type Mark = "line" | "area" | "dashes" | "dots" | "bars";

/**
 * How an outcome column tells a hit.
 */
export type OutcomeKind = "values" | "date";

/**
 * How far one job is.
 */
export interface Step {
    /**
     * From 0 to 1.
     */
    fraction: number;
    /**
     * Set by neural networks, once an epoch.
     */
    epoch: Epoch | null;
}

/**
 * How much one column matters.
 */
export interface Importance {
    /**
     * Its name.
     */
    column: string;
    /**
     * Its share of all the movement in the scores; the shares add up to one.
     */
    importance: number;
    /**
     * How many splits the best tree learner made on it; null if there is none.
     */
    splits: number | null;
    /**
     * The mean gain of those splits.
     */
    gain: number | null;
    /**
     * Their mean cover: the hessian of the rows divided.
     */
    cover: number | null;
}

/**
 * How much time to spend on the default candidates.
 */
export type Effort = "quick" | "standard" | "thorough";

/**
 * How numbers are brought to a common size. Each way centres them, and fills a blank with the centre.
 */
export type Scaling = "standard" | "range" | "robust" | "smooth";

/**
 * How one log is read.
 */
export interface LogOptions {
    /**
     * Its customer ID column.
     */
    customer: string;
    /**
     * Its date column.
     */
    date: string;
    /**
     * The name of its sequence, and with several logs the start of its columns' names. Default `"history"`, `"history 2"` and so on.
     */
    name?: string;
    /**
     * What one step of its sequence is. Default `"event"`.
     */
    step?: Period;
    /**
     * The most steps. Default 20 events, 30 days, 26 weeks or 12 months.
     */
    steps?: number;
    /**
     * How far back its sequence reaches. Default: 365 days for events, and otherwise as far as the steps do.
     */
    lookbackDays?: number;
    /**
     * Its other columns that are summarised, and how each is read. Default: detected.
     */
    columns?: LogColumn[];
    /**
     * Whether to summarise the columns that `columns` does not list, too. Default false.
     */
    detectOthers?: boolean;
}

/**
 * How the calibration bins are cut.
 */
export type BinWidth = "equal-count" | "equal-width";

/**
 * How the reported figures were obtained.
 */
export interface Described {
    /**
     * What the reported figures were tested on.
     */
    method: TestMethod;
    /**
     * The number of folds, which under another method divide the training rows.
     */
    folds: number;
    /**
     * The rows that the model learnt from.
     */
    trainingRows: number;
    /**
     * The column along which the latest rows were tested; null if they are the last rows of the file.
     */
    time: string | null;
    /**
     * Its first value among the test rows; for a table from event logs, the date that was tested at.
     */
    testedFrom: string | null;
    /**
     * Whether the test is in time because the outcome drifts, along `time` or else down the file.
     */
    drift: boolean;
}

/**
 * How the table of fixed attributes is read.
 */
export interface AttributeOptions {
    /**
     * Its customer ID column.
     */
    customer: string;
}

/**
 * How to test. Give at most one of `holdout`, `time` and `table`.
 */
export interface Validation {
    /**
     * The number of folds. Beside another choice, the folds within the training rows.
     */
    folds?: number | null;
    /**
     * The share of rows to test on, drawn at random.
     */
    holdout?: number | null;
    /**
     * A date or number column: the latest quarter of the rows is tested on.
     */
    time?: string | null;
    /**
     * Whether a table to test on comes with the call.
     */
    table?: boolean;
    /**
     * The date of that table. Default: what its dates show.
     */
    asOf?: string | null;
}

/**
 * Improved kNN.
 */
export interface ImprovedKnn {
    /**
     * How a neighbour's vote falls with distance. Default: whichever ranks better on left-out training rows.
     */
    weights?: Weights | null;
}

/**
 * Linear discriminant analysis.
 */
export interface Lda {
    /**
     * Added to the variances of the standardised columns. Default: a trace, or 1 if there are under two rows a column.
     */
    ridge?: number | null;
}

/**
 * Logistic regression.
 */
export interface Logistic {
    /**
     * The L2 penalty against the summed log-loss; scikit-learn's 1/C. Default 1.
     */
    lambda?: number;
    /**
     * How much a hit counts against a non-hit. The probabilities are corrected for it. Default 1.
     */
    positiveWeight?: number;
}

/**
 * Naive Bayes.
 */
export interface NaiveBayes {
    /**
     * The count added to each level of a category in each class. Default 1.
     */
    smoothing?: number;
}

/**
 * One LSTM network, stopped early on rows that it holds out.
 */
export interface Lstm {
    /**
     * The units of each LSTM layer, rounded up to a multiple of four. Default 32.
     */
    units?: number;
    /**
     * The LSTM layers for each sequence. Default 2.
     */
    layers?: number;
    /**
     * The passes over the rows; the most, if it stops early. Default 100.
     */
    epochs?: number;
    /**
     * The rows in a step. Default 512.
     */
    batch?: number;
    /**
     * Adam's rate, at the start of a cycle. Default 0.003.
     */
    learningRate?: number;
    /**
     * The share of each weight lost in a step, per unit of rate. Default 0.
     */
    weightDecay?: number;
    /**
     * Whether the other columns join the sequences' last states. Default false.
     */
    useColumns?: boolean;
    /**
     * Stop after this many epochs without progress. Default 8.
     */
    earlyStopping?: number;
}

/**
 * One axis.
 */
export interface Axis {
    /**
     * Its title.
     */
    title: string;
    /**
     * Its lowest value.
     */
    min: number;
    /**
     * Its highest value.
     */
    max: number;
    /**
     * Where it has labels, and their text.
     */
    ticks: [number, string][];
}

/**
 * One batch of a file that is scored in its own order.
 */
export interface Batch {
    /**
     * The file's columns to copy. One that has no name and is blank throughout a batch is absent from its table.
     */
    copied: string[];
    /**
     * Whether the header comes before its rows.
     */
    first: boolean;
}

/**
 * One column of a do-not-contact file, and what it matched.
 */
export interface Suppression {
    /**
     * The file's position in `suppress`.
     */
    file: number;
    /**
     * The sheet; null for a text file.
     */
    sheet: string | null;
    /**
     * The column.
     */
    column: string;
    /**
     * The column of the scored table that it was matched with.
     */
    with: string;
    /**
     * Its different values.
     */
    entries: number;
    /**
     * The customers whom they name, whether or not something else has left them out.
     */
    customers: number;
}

/**
 * One column's use and distribution.
 */
export interface ColumnOverview {
    /**
     * Its name.
     */
    name: string;
    /**
     * Its part in the question; null while the outcome is not settled.
     */
    role: Role | null;
    /**
     * Why it would not be used.
     */
    excluded: Exclusion | null;
    /**
     * Its ranges in order or its commonest values, then its blanks.
     */
    bars: Bar[];
}

/**
 * One combination of parameters.
 */
export interface GridPoint {
    /**
     * The values.
     */
    parameters: Record<string, unknown>;
    /**
     * Its mean AUC over the inner folds.
     */
    auc: number;
}

/**
 * One decision tree.
 */
export interface Cart {
    /**
     * The most questions on a path. Default 200, which grows it until its leaves are pure.
     */
    depth?: number;
    /**
     * The fewest rows in a leaf. Default 1.
     */
    minLeaf?: number;
}

/**
 * One do-not-contact file. Its sheets are handed over beside the options.
 */
export interface BarredFile {
    /**
     * What messages call it.
     */
    name?: string;
    /**
     * Its entries, if it is a plain array.
     */
    ids?: string[];
    /**
     * The user's word on its columns.
     */
    match?: ColumnChoice[];
}

/**
 * One kind of learner.
 */
export interface LearnerKind extends Parameters {
    /**
     * What it can do with its defaults.
     */
    capabilities: Capabilities;
}

/**
 * One line or set of marks.
 */
export interface Series {
    /**
     * Its name in the legend; empty for none.
     */
    name: string;
    /**
     * How it is drawn.
     */
    mark: Mark;
    /**
     * Its position in the theme's palette; the muted colour if left out.
     */
    colour?: number;
    /**
     * Its points, as x and y.
     */
    points: [number, number][];
    /**
     * For each point, the ends of its error bar.
     */
    intervals?: [number, number][];
}

/**
 * One paper's protocol.
 */
export type Study = "calibration" | "feature-selection" | "targeting" | "sequences";

/**
 * One pass of a neural network over its rows.
 */
export interface Epoch {
    /**
     * From 1.
     */
    number: number;
    /**
     * The mean log-loss on the training rows.
     */
    loss: number;
    /**
     * The learning rate used.
     */
    learningRate: number;
}

/**
 * One row of the leaderboard.
 */
export interface CandidateReport {
    /**
     * Unique in the report.
     */
    name: string;
    /**
     * Its kind of learner.
     */
    kind: string;
    /**
     * Pass this in `learners` to train it alone.
     */
    learner: LearnerChoice;
    /**
     * Its figures, uncalibrated.
     */
    evaluation: Evaluation;
    /**
     * Its figures in each fold.
     */
    folds: FoldFigures[];
    /**
     * What its fit on the first split can show.
     */
    details: Details;
    /**
     * What its searches found on the first split.
     */
    searched: Searched;
    /**
     * Its share of the blend.
     */
    weight: number;
    /**
     * The time of its folds, summed over the workers.
     */
    seconds: number;
}

/**
 * One sheet of a do-not-contact file, or of a file of outcomes.
 *
 * A bare list has no header, so what was taken for one, or for a title, may hold IDs too. The sheet's lines are
 * therefore the table's rows, then the rows above it, and then its column names.
 */
export interface GivenSheet {
    /**
     * The position of its file among those given.
     */
    file: number;
    /**
     * Null for a text file.
     */
    name: string | null;
    /**
     * Its cells.
     */
    table: Table;
    /**
     * Whether a row was taken for the names of the columns.
     */
    header: boolean;
    /**
     * The rows that were taken for a title.
     */
    above: string[][];
}

/**
 * One step of XGB-BFS.
 */
export interface PathStep {
    /**
     * The column that was tried.
     */
    column: string;
    /**
     * The validation AUC without it.
     */
    auc: number;
    /**
     * The AUC lost by all drops so far, this step included.
     */
    totalLoss: number;
    /**
     * Whether it stayed out.
     */
    dropped: boolean;
}

/**
 * One step of a sequence.
 */
export type Period = "event" | "day" | "week" | "month";

/**
 * One value of the outcome.
 */
export interface OutcomeLevel {
    /**
     * As the file writes it.
     */
    value: string;
    /**
     * Its rows.
     */
    rows: number;
    /**
     * Whether it counts as a hit.
     */
    hit: boolean;
}

/**
 * Overrides for what is otherwise detected.
 */
export interface ReadOptions {
    /**
     * A WHATWG label, such as `"utf-8"`, `"gbk"` or `"windows-1252"`.
     */
    encoding?: string | null;
    /**
     * The user's language and country, such as `"ja-JP"`, which make some encodings likelier. Default: the runtime's.
     */
    locale?: string | null;
    /**
     * One character. A space means columns lined up or separated by spaces.
     */
    delimiter?: string | null;
    /**
     * Whether a row names the columns.
     */
    header?: boolean | null;
    /**
     * The name of a workbook's sheet, or the path of a file in a ZIP archive.
     */
    sheet?: string | null;
    /**
     * What to do with the rows of a sheet that a filter hides. Default: keep them, and give a notice.
     */
    filteredRows?: FilteredRows | null;
    /**
     * Column kinds, by column name.
     */
    kinds?: Record<string, Kind>;
    /**
     * Sequences to add, each folded from monthly columns: for each channel, its columns from the oldest.
     */
    sequences?: Record<string, Record<string, string[]>>;
    /**
     * The decimal mark, for columns whose cells do not show it.
     */
    decimal?: Decimal | null;
    /**
     * The order of day, month and year, for columns whose cells do not show it.
     */
    dateOrder?: DateOrder | null;
    /**
     * Leave out rows with too many or too few cells, and list them in a notice, rather than fail.
     */
    skipBadRows?: boolean;
}

/**
 * Ranking customers by the past hit rate of their value in one column.
 */
export interface Baseline {
    /**
     * The column whose top 10% had the highest hit rate.
     */
    column: string;
    /**
     * Its figures, on the same rows as the model's.
     */
    evaluation: Evaluation;
}

/**
 * Scores in the table's row order. JavaScript sees each vector as the bytes of a typed array.
 */
export interface Scores {
    /**
     * Calibrated.
     */
    probability: Uint8Array;
    /**
     * Before calibration.
     */
    raw: Uint8Array;
    /**
     * 1 for the likeliest hit.
     */
    rank: Uint8Array;
    /**
     * The names of the model's features.
     */
    features: string[];
    /**
     * For each row and reason, its place in `features`.
     */
    reasonFeatures: Uint8Array;
    /**
     * For each row and reason, its effect in log-odds.
     */
    reasonEffects: Uint8Array;
    /**
     * The log-odds of the average customer, to which a row's effects add up to those of `raw`; null without reasons.
     */
    baseline: number | null;
    /**
     * For a kNN model asked for reasons, each row's number of neighbours and the hits among them.
     */
    neighbours: Uint8Array;
    /**
     * The date to which ages were counted; null if the model uses no dates.
     */
    asOf: string | null;
    /**
     * What the user should know of this file.
     */
    notices: Problem[];
}

/**
 * Snapshots with the rows reweighted by their errors after each cycle, combined by logistic regression.
 */
export interface WeightedLstm {
    /**
     * The units of each LSTM layer, rounded up to a multiple of four. Default 32.
     */
    units?: number;
    /**
     * The LSTM layers for each sequence. Default 2.
     */
    layers?: number;
    /**
     * The passes over the rows; the most, if it stops early. Default 100.
     */
    epochs?: number;
    /**
     * The rows in a step. Default 512.
     */
    batch?: number;
    /**
     * Adam's rate, at the start of a cycle. Default 0.003.
     */
    learningRate?: number;
    /**
     * The share of each weight lost in a step, per unit of rate. Default 0.
     */
    weightDecay?: number;
    /**
     * Whether the other columns join the sequences' last states. Default false.
     */
    useColumns?: boolean;
    /**
     * The number of cycles. Default 5.
     */
    cycles?: number;
    /**
     * The c in a row's weight, 1 + ln(1 + c × error). Default 50.
     */
    emphasis?: number;
}

/**
 * Something that the user should know: an error where it is returned as one, otherwise a notice.
 */
export type Problem = { code: string; message: string } & { column?: string; row?: number; value?: string; [field: string]: unknown };

/**
 * Stacking with a CNN on top. The LSTM's parameters apply to the CNNs too, where they can.
 */
export interface StackedCnn {
    /**
     * The units of each LSTM layer, rounded up to a multiple of four. Default 32.
     */
    units?: number;
    /**
     * The LSTM layers for each sequence. Default 2.
     */
    layers?: number;
    /**
     * The passes over the rows; the most, if it stops early. Default 100.
     */
    epochs?: number;
    /**
     * The rows in a step. Default 512.
     */
    batch?: number;
    /**
     * Adam's rate, at the start of a cycle. Default 0.003.
     */
    learningRate?: number;
    /**
     * The share of each weight lost in a step, per unit of rate. Default 0.
     */
    weightDecay?: number;
    /**
     * Whether the other columns join the sequences' last states. Default false.
     */
    useColumns?: boolean;
    /**
     * Stop each network after this many epochs without progress. Default 8.
     */
    earlyStopping?: number;
    /**
     * The number of folds. Default 4.
     */
    folds?: number;
}

/**
 * Texts stored end to end. Entry 0 is the empty text.
 */
export interface Dictionary {
    text: Uint8Array;
    ends: Uint8Array;
}

/**
 * The calibration methods side by side.
 */
export interface CalibrationReport {
    /**
     * The one that the model uses.
     */
    method: Method;
    /**
     * The figures under each; `none` is before calibration.
     */
    compared: ComparedCalibration[];
}

/**
 * The choices so far; as in `train`, but the outcome may be left to be suggested.
 */
export interface OverviewOptions {
    /**
     * The outcome column.
     */
    target?: string | null;
    /**
     * The value or values that count as a hit.
     */
    positive?: OneOrMany<Value>;
    /**
     * Columns to leave out.
     */
    ignore?: string[];
    /**
     * Columns to use although they look like an ID or a leak.
     */
    keep?: string[];
    /**
     * The customer ID column.
     */
    customer?: string | null;
    /**
     * Whether the hits are leavers to keep or buyers to win.
     */
    goal?: Goal | null;
    /**
     * Who is eligible.
     */
    where?: Eligibility;
    /**
     * The date of the data.
     */
    asOf?: string | null;
}

/**
 * The contacted customers against the control group. Only this shows what the campaign did.
 */
export interface Comparison {
    /**
     * Those marked to be contacted.
     */
    contacted: Rate;
    /**
     * Those held back.
     */
    control: Rate;
    /**
     * The contacted rate less the control's.
     */
    difference: number;
    /**
     * The lower 95% bound of the difference, by Newcombe's method.
     */
    low: number;
    /**
     * The upper bound.
     */
    high: number;
}

/**
 * The customers shown, in order. JavaScript sees each vector as the bytes of a typed array.
 */
export interface View {
    /**
     * Their rows in the table.
     */
    rows: Uint8Array;
    /**
     * Their places on the list, from 1.
     */
    places: Uint8Array;
    /**
     * 1 for each that is in the control group.
     */
    control: Uint8Array;
    /**
     * Probability × value for each; empty without a value.
     */
    stakes: Uint8Array;
    /**
     * The customers on the list, before any search.
     */
    listed: number;
    /**
     * Those that could be on it, before `top`; deciles are tenths of these.
     */
    eligible: number;
    /**
     * The ID column; null if there is none.
     */
    id: string | null;
    /**
     * The column by which each customer's latest row was chosen; null if there is none.
     */
    latestBy: string | null;
    /**
     * What was left out, by cause.
     */
    leftOut: LeftOut;
    /**
     * The columns of the do-not-contact files that were matched.
     */
    suppression: Suppression[];
    /**
     * What the control group can show; null without one.
     */
    design: ControlDesign | null;
    /**
     * What to know before using the list.
     */
    notices: Problem[];
}

/**
 * The customers with one value, or in one range.
 */
export interface Band extends Share {
    /**
     * For a category, the value.
     */
    value: string | null;
    /**
     * For a number, the least and the greatest value, or a round number just beyond one that few customers have.
     */
    range: [number, number] | null;
    /**
     * Whether these are the blanks. With no value or range either, they are the rarer values together.
     */
    blank: boolean;
}

/**
 * The date to which ages are counted.
 */
export interface DateOfData {
    /**
     * As given, or as the table shows it; null if it does not.
     */
    date: string | null;
    /**
     * The column that showed it, or that needs it.
     */
    column: string | null;
    /**
     * Whether training must be given it.
     */
    needed: boolean;
}

/**
 * The economics of a campaign.
 */
export interface Economics {
    /**
     * The cost of contacting one customer.
     */
    cost: number;
    /**
     * What one success is worth: a number, or the name of a column that holds it for each customer.
     */
    value: Worth;
    /**
     * The share of contacted hits that the campaign wins. It is an assumption: the model says who is at risk, not who can be persuaded.
     */
    successRate: number;
    /**
     * The cost of running the campaign at all. Default 0.
     */
    fixedCost?: number;
    /**
     * The most that may be spent, the fixed cost included.
     */
    budget?: number;
}

/**
 * The ends of a range, which belong to it.
 */
export interface Bounds {
    /**
     * A number or an ISO date.
     */
    atLeast?: number | string;
    /**
     * Likewise.
     */
    atMost?: number | string;
}

/**
 * The figures under one calibration method.
 */
export interface ComparedCalibration {
    /**
     * The method.
     */
    method: Method;
    /**
     * Its figures.
     */
    evaluation: Evaluation;
}

/**
 * The findings of `train`, as plain JSON. It holds no customer's row.
 */
export interface Report {
    /**
     * What the model answers.
     */
    question: Question;
    /**
     * What is predicted.
     */
    target: Target;
    /**
     * The rows of the file whose outcome is known.
     */
    file: FileCounts;
    /**
     * The protocol that was followed, if any.
     */
    study: Study | null;
    /**
     * How the figures were obtained.
     */
    validation: Described;
    /**
     * The figures of the whole procedure: blend and calibration included. Its counts are of the rows that were tested on.
     */
    evaluation: Evaluation;
    /**
     * The chosen calibration, beside the others.
     */
    calibration: CalibrationReport;
    /**
     * The best one-column rule; null if the table has only sequences.
     */
    baseline: Baseline | null;
    /**
     * The leaderboard, in the order given.
     */
    candidates: CandidateReport[];
    /**
     * The default candidates that were plainly losing after the first fold, and were not finished.
     */
    dropped: string[];
    /**
     * The columns that the model uses.
     */
    used: string[];
    /**
     * The others, with the reason.
     */
    excluded: Excluded[];
    /**
     * The used columns, the most influential first.
     */
    importance: Importance[];
    /**
     * How the outcome moves with each of the first twelve of those.
     */
    drivers: Driver[];
    /**
     * Groups of customers whose hit rate stands out: the highest first, and last the lowest.
     */
    segments: Segment[];
    /**
     * What the user should know before trusting the model.
     */
    notices: Problem[];
    /**
     * The seed that repeats this run.
     */
    seed: number;
}

/**
 * The hits among the top `customers`.
 */
export interface CurvePoint {
    /**
     * Counted from the top.
     */
    customers: number;
    /**
     * The hits among them.
     */
    hits: number;
}

/**
 * The kinds of learner and of selection, and the studies.
 */
export interface Catalogue {
    /**
     * Every kind of learner.
     */
    learners: LearnerKind[];
    /**
     * Every way of choosing columns.
     */
    selections: Parameters[];
    /**
     * Every study.
     */
    studies: StudyOutline[];
    /**
     * The candidates that the default sets and the studies give a name of their own.
     */
    presets: PresetName[];
}

/**
 * The learner whose importances choose columns.
 */
export type Judge = "forest" | "adaboost";

/**
 * The main part of a report, which a model from `fit` has too.
 */
export interface Summary {
    /**
     * How the figures were obtained; null for a model from `fit`.
     */
    validation: Described | null;
    /**
     * The figures; null for a model from `fit`.
     */
    evaluation: Evaluation | null;
    /**
     * The used columns, the most influential first. From `fit`: by total gain for trees, by squared weight for logistic regression, and otherwise empty.
     */
    importance: Importance[];
    /**
     * What training had to say.
     */
    notices: Problem[];
}

/**
 * The mark between a number's whole part and its fraction. The other one may group thousands.
 */
export type Decimal = "." | ",";

/**
 * The mean amount of the contacted customers against the control group's.
 */
export interface AmountComparison {
    /**
     * The mean of those marked to be contacted.
     */
    contacted: number;
    /**
     * That of those held back.
     */
    control: number;
    /**
     * The first less the second.
     */
    difference: number;
    /**
     * Its lower 95% bound, by the normal approximation.
     */
    low: number;
    /**
     * The upper bound.
     */
    high: number;
}

/**
 * The mean of one LSTM network's snapshots at the end of each cycle of the learning rate.
 */
export interface SnapshotLstm {
    /**
     * The units of each LSTM layer, rounded up to a multiple of four. Default 32.
     */
    units?: number;
    /**
     * The LSTM layers for each sequence. Default 2.
     */
    layers?: number;
    /**
     * The passes over the rows; the most, if it stops early. Default 100.
     */
    epochs?: number;
    /**
     * The rows in a step. Default 512.
     */
    batch?: number;
    /**
     * Adam's rate, at the start of a cycle. Default 0.003.
     */
    learningRate?: number;
    /**
     * The share of each weight lost in a step, per unit of rate. Default 0.
     */
    weightDecay?: number;
    /**
     * Whether the other columns join the sequences' last states. Default false.
     */
    useColumns?: boolean;
    /**
     * The number of cycles. Default 5.
     */
    cycles?: number;
}

/**
 * The mean of several LSTM networks from different seeds.
 */
export interface AverageLstm {
    /**
     * The units of each LSTM layer, rounded up to a multiple of four. Default 32.
     */
    units?: number;
    /**
     * The LSTM layers for each sequence. Default 2.
     */
    layers?: number;
    /**
     * The passes over the rows; the most, if it stops early. Default 100.
     */
    epochs?: number;
    /**
     * The rows in a step. Default 512.
     */
    batch?: number;
    /**
     * Adam's rate, at the start of a cycle. Default 0.003.
     */
    learningRate?: number;
    /**
     * The share of each weight lost in a step, per unit of rate. Default 0.
     */
    weightDecay?: number;
    /**
     * Whether the other columns join the sequences' last states. Default false.
     */
    useColumns?: boolean;
    /**
     * Stop each after this many epochs without progress. Default 8.
     */
    earlyStopping?: number;
    /**
     * How many. Default 3.
     */
    networks?: number;
}

/**
 * The money among the outcomes.
 */
export interface Amounts {
    /**
     * The sum over the matched customers.
     */
    total: number;
    /**
     * Its mean, with those who have none.
     */
    mean: number;
    /**
     * Null unless both groups have two customers or more.
     */
    comparison: AmountComparison | null;
}

/**
 * The name that a report or a progress event gives a candidate.
 */
export interface PresetName {
    /**
     * For programs to translate by.
     */
    code: string;
    /**
     * As it is given.
     */
    name: string;
}

/**
 * The options of `fit`.
 */
export interface FitOptions {
    /**
     * The outcome column.
     */
    target: string;
    /**
     * The value, or values, that count as a hit.
     */
    positive?: OneOrMany<Value>;
    /**
     * Columns to leave out.
     */
    ignore?: string[];
    /**
     * Columns to use although they look like an ID.
     */
    keep?: string[];
    /**
     * The date of the data, to which ages are counted.
     */
    asOf?: string;
    /**
     * The learner and its parameters.
     */
    learner: LearnerChoice;
    /**
     * The seed of all random choices. Default 0.
     */
    seed?: number | "random";
}

/**
 * The options of `fromEvents`, less the tables.
 */
export interface Recipe {
    /**
     * The logs. The first decides who is at risk and who has churned.
     */
    logs: LogOptions[];
    /**
     * The table of fixed attributes.
     */
    customers?: AttributeOptions;
    /**
     * The last day that features may see, whole. Default: the latest for which the outcome is known, or
     * without an outcome the first log's last day.
     */
    asOf?: string;
    /**
     * What churn means.
     */
    churn: Churn;
    /**
     * Whether to add the column `churned`. Default true.
     */
    outcome?: boolean;
}

/**
 * The options of `train`.
 */
export interface TrainOptions {
    /**
     * The outcome column.
     */
    target: string;
    /**
     * The value, or values, that count as a hit. Default: chosen by meaning, or else the rarer of two.
     */
    positive?: OneOrMany<Value>;
    /**
     * Columns to leave out.
     */
    ignore?: string[];
    /**
     * Columns to use although they look like an ID or a leak.
     */
    keep?: string[];
    /**
     * The customer ID column. Default: detected.
     */
    customer?: string;
    /**
     * Whether the hits are leavers to keep or buyers to win. Default: what the outcome speaks of.
     */
    goal?: Goal;
    /**
     * Who is eligible, as in `{ region: ["North", "East"], age: { atLeast: 18 } }`. Default: everyone.
     */
    where?: Eligibility;
    /**
     * The date of the data, to which ages are counted. Default: what its dates show.
     */
    asOf?: string;
    /**
     * The real share of hits, where the export oversampled them.
     */
    baseRate?: number;
    /**
     * How much time to spend on the default candidates.
     */
    effort?: Effort;
    /**
     * Candidates in place of the default set.
     */
    learners?: LearnerChoice[];
    /**
     * A preset of these options that follows one paper.
     */
    study?: Study;
    /**
     * How to calibrate. Default `"auto"`: whichever method tests best, which may be none.
     */
    calibration?: Method | "auto";
    /**
     * How to test. Default: folds, or the latest rows if customers repeat over a date or the outcome drifts in time.
     */
    validation?: Validation;
    /**
     * The seed of all random choices. Default 0.
     */
    seed?: number | "random";
}

/**
 * The options of a follow-up, with each guess filled in.
 */
export interface OutcomeReading {
    /**
     * The list's column that was joined.
     */
    id: string;
    /**
     * The outcomes' column that it was joined to; null if they have no rows.
     */
    outcomeId: string | null;
    /**
     * The outcome column; null if being in the file is the outcome.
     */
    target: string | null;
    /**
     * Its values that are hits; none for an amount or a date.
     */
    positive: string[];
    /**
     * The column of money.
     */
    amount: string | null;
    /**
     * The column that dates the rows.
     */
    date: string | null;
    /**
     * What a listed customer who is not among the outcomes counts as.
     */
    absent: Absent;
    /**
     * The sheets that were read.
     */
    sheets: string[];
    /**
     * The listed customers who are among the outcomes.
     */
    found: number;
}

/**
 * The outcome by the value of one column, among the file's rows.
 */
export interface Driver {
    /**
     * The column.
     */
    column: string;
    /**
     * What its values are.
     */
    kind: FeatureKind;
    /**
     * Its ranges in order, or its commonest values by hit rate; then the rest and the blanks.
     */
    bands: Band[];
}

/**
 * The parameters of XGB-BFS.
 */
export interface XgbBfs {
    /**
     * The validation AUC that dropping one column may cost. Default 0.002.
     */
    tolerance?: number;
    /**
     * The AUC that all drops together may cost; 1 for no cap. Default 0.005.
     */
    maxLoss?: number;
}

/**
 * The parameters of embedded selection.
 */
export interface Embedded {
    /**
     * Whose importances decide. Default `"forest"`.
     */
    by?: Judge;
    /**
     * The least importance that is kept, as a multiple of the mean. Default 1.
     */
    threshold?: number;
}

/**
 * The parameters of one kind of learner or of selection.
 */
export interface Parameters {
    /**
     * The name of the kind.
     */
    kind: string;
    /**
     * Every parameter with its default, which is null where it is worked out from the table.
     */
    defaults: Record<string, unknown>;
    /**
     * For each parameter that is one of some words, those words.
     */
    choices: Record<string, string[]>;
}

/**
 * The parameters of recursive elimination.
 */
export interface Rfe {
    /**
     * How many columns to keep. Default: half.
     */
    columns?: number | null;
}

/**
 * The part that a column plays in a question.
 */
export type Role = "customer" | "outcome" | "snapshot" | "input";

/**
 * The rows in one range, or with one value.
 */
export interface Bar {
    /**
     * The value or the lowest value; null for the blanks.
     */
    from: string | null;
    /**
     * The highest value of a range.
     */
    to: string | null;
    /**
     * Whether it gathers the values too rare for a bar of their own.
     */
    rest: boolean;
    /**
     * Its rows that have an outcome.
     */
    rows: number;
    /**
     * The hits among them.
     */
    hits: number;
}

/**
 * The shape of an SVM's boundary.
 */
export type KernelKind = "linear" | "rbf";

/**
 * The size and hit rate of some rows of the file.
 */
export interface Share {
    /**
     * How many they are.
     */
    rows: number;
    /**
     * The hits among them.
     */
    hits: number;
    /**
     * Their share of all rows; under a base rate, an estimate at that rate.
     */
    share: number;
    /**
     * Their hit rate; under a base rate, likewise.
     */
    rate: number;
    /**
     * Its lower 95% bound.
     */
    low: number;
    /**
     * Its upper bound.
     */
    high: number;
}

/**
 * The sorted distances of the training row whose K is the median.
 */
export interface DistanceCurve {
    /**
     * A neighbour's place, from 1, and its distance.
     */
    points: [number, number][];
    /**
     * Where the curve is cut.
     */
    k: number;
    /**
     * The weights in use.
     */
    weights: Weights;
}

/**
 * The steps of a sequence column.
 */
export interface Steps {
    /**
     * Where each row's steps end. They run from the oldest, and a row has only as many as it really has.
     */
    ends: Uint8Array;
    /**
     * A row for each step, and a column for each channel.
     */
    table: Table;
    /**
     * The columns that it was folded from; empty if it came from a log.
     */
    folding: unknown;
}

/**
 * The user's word on one column of another file.
 */
export interface ColumnChoice {
    /**
     * Default: every sheet that has the column.
     */
    sheet?: string;
    /**
     * The column.
     */
    column: string;
    /**
     * The scored table's column to match it with, or null to leave it unused.
     */
    with: string | null;
}

/**
 * The values of one column that a segment has.
 */
export interface Condition {
    /**
     * The column.
     */
    column: string;
    /**
     * What its values are.
     */
    kind: FeatureKind;
    /**
     * For a number, the least value, if there is a lower bound.
     */
    atLeast: number | null;
    /**
     * For a number, the greatest value, if there is an upper bound.
     */
    atMost: number | null;
    /**
     * For a category, the values.
     */
    values: string[];
    /**
     * Whether blanks are in: `"only"` if nothing else is.
     */
    blanks: "no" | "too" | "only";
}

/**
 * The values that qualify.
 */
export type Criterion = OneOrMany<Value | null> | Bounds;

/**
 * True counts of the rows whose outcome is known.
 */
export interface FileCounts {
    /**
     * The rows.
     */
    rows: number;
    /**
     * The customers, who are fewer where they repeat.
     */
    customers: number;
    /**
     * The rows that are hits.
     */
    hits: number;
    /**
     * Their share of the rows.
     */
    hitRate: number;
    /**
     * The real share of hits, if one was given. The shares and rates of drivers and segments are then estimates at it.
     */
    baseRate: number | null;
    /**
     * The rate to set those against: `baseRate`, or else `hitRate`.
     */
    averageRate: number;
}

/**
 * What a [`Review`] of all rows comes to.
 */
export interface Verdict {
    /**
     * The date of the data; null if the model uses no dates.
     */
    asOf: string | null;
    /**
     * How the file differs from the training file; nothing until its date is given.
     */
    notices: Problem[];
}

/**
 * What a campaign with a control group will be able to show.
 */
export interface ControlDesign {
    /**
     * The customers to contact.
     */
    contacted: number;
    /**
     * Those held back.
     */
    control: number;
    /**
     * The mean probability of both: the hit rate to expect without the campaign.
     */
    rate: number;
    /**
     * The least change in that rate that a follow-up would show four times in five, at the 95% level: a fall
     * where the goal is to keep, a rise where it is to win. Null if no change could be shown.
     */
    detectable: number | null;
}

/**
 * What a column holds, which decides how a model may use it.
 */
export type Kind = "number" | "category" | "date" | "id" | "text" | "constant" | "sequence";

/**
 * What a feature's values are, for showing them.
 */
export type FeatureKind = "number" | "flag" | "age" | "category";

/**
 * What a learner can do.
 */
export interface Capabilities {
    /**
     * Whether it fits any loss, with row weights. If not, it is for yes-or-no outcomes only.
     */
    anyLoss: boolean;
    /**
     * Whether it is fitted by the loss, so that its margins for a yes-or-no outcome are log-odds. If not, they only rank.
     */
    logOdds: boolean;
    /**
     * Whether it learns from plain columns.
     */
    columns: boolean;
    /**
     * Whether it learns from sequences, and so needs one.
     */
    sequences: boolean;
    /**
     * Whether the mean of its fold models serves better than one model of all rows.
     */
    bagged: boolean;
    /**
     * Whether it finds its number of trees by watching held-out rows.
     */
    stopsEarly: boolean;
    /**
     * How much it counts a hit against a non-hit.
     */
    positiveWeight: number;
}

/**
 * What a listed customer who is not among the outcomes counts as.
 */
export type Absent = "hit" | "miss" | "unknown";

/**
 * What a model answers. Every step after the guesses reads this, and guesses nothing again.
 */
export interface Question {
    /**
     * Who: the column that tells customers apart.
     */
    customer: string | null;
    /**
     * Who may be learnt from and listed.
     */
    where: Eligibility;
    /**
     * When: the date of the training data; null if the model uses no date, or if it was not told and barely matters.
     */
    asOf: string | null;
    /**
     * The column that dates each row, where customers repeat over it.
     */
    snapshot: string | null;
    /**
     * What: the outcome and its hits.
     */
    target: Target;
    /**
     * What the business wants of the hits.
     */
    goal: Goal;
    /**
     * How far: the days that a probability covers; null if the outcome does not say.
     */
    horizonDays: number | null;
}

/**
 * What a model predicts.
 */
export interface Target {
    /**
     * The outcome column.
     */
    column: string;
    /**
     * How it tells a hit.
     */
    kind: OutcomeKind;
    /**
     * Its values that count as a hit, as the training file wrote them; none for a date.
     */
    positive: string[];
}

/**
 * What became of a list.
 */
export interface FollowUp {
    /**
     * How the outcomes were read.
     */
    reading: OutcomeReading;
    /**
     * The listed customers whose outcome is known.
     */
    matched: number;
    /**
     * The IDs of those whose outcome is not.
     */
    unmatched: string[];
    /**
     * The mean probability of the matched customers.
     */
    promised: number;
    /**
     * How they really did.
     */
    observed: Rate;
    /**
     * The real depth table and calibration of the matched customers; null unless there are both hits and non-hits.
     */
    evaluation: Evaluation | null;
    /**
     * For each row of that depth table, the hit rate that the probabilities promised.
     */
    promisedByDepth: number[];
    /**
     * Null if the list had no control group.
     */
    comparison: Comparison | null;
    /**
     * Null if the outcomes have no amount.
     */
    amounts: Amounts | null;
    /**
     * What to know before reading the figures.
     */
    notices: Problem[];
}

/**
 * What can be told of a model without scoring anything.
 */
export interface ModelInfo {
    /**
     * What it answers.
     */
    question: Question;
    /**
     * What it predicts.
     */
    target: Target;
    /**
     * The columns that a file must have.
     */
    columns: string[];
    /**
     * For each of those that is a category, the values that it knows.
     */
    categories: [column: string, values: string[]][];
    /**
     * How its table was made from event logs; null if it was not.
     */
    recipe: Recipe | null;
    /**
     * Whether its file holds training rows, as those of kNN and a radial SVM do.
     */
    holdsRows: boolean;
    /**
     * The customer ID column of the training file.
     */
    customer: string | null;
    /**
     * The date to which ages were counted; null if it uses no dates.
     */
    asOf: string | null;
    /**
     * How it is calibrated.
     */
    calibration: Method;
}

/**
 * What churn means.
 */
export type Churn = { rule: "inactive"; days: number; activeWithinDays?: number } | { rule: "renewal"; expiry: string; dueWithinDays?: number; graceDays?: number; cancel?: string };

/**
 * What contacting the top of the list is expected to bring.
 */
export interface Outlook {
    /**
     * The fraction of the list.
     */
    depth: number;
    /**
     * The customers in it, the control group included.
     */
    customers: number;
    /**
     * Those of them who are contacted. The control group costs nothing and brings nothing.
     */
    contacted: number;
    /**
     * The sum of the contacted customers' probabilities.
     */
    hits: number;
    /**
     * The sum of their probability × success rate × value.
     */
    revenue: number;
    /**
     * The contacts and the fixed cost.
     */
    cost: number;
    /**
     * Revenue less cost.
     */
    profit: number;
}

/**
 * What contacting the top of the list would have found.
 */
export interface Depth {
    /**
     * The fraction of the list.
     */
    depth: number;
    /**
     * The customers in it.
     */
    customers: number;
    /**
     * The hits among them; fractional where the cut falls inside a tie.
     */
    hits: number;
    /**
     * Hits per customer.
     */
    hitRate: number;
    /**
     * The lower 95% Wilson bound of the hit rate.
     */
    low: number;
    /**
     * The upper bound.
     */
    high: number;
    /**
     * The hit rate over the base rate.
     */
    lift: number;
    /**
     * The share of all hits.
     */
    captured: number;
}

/**
 * What happens when every probability from `threshold` up is called a hit.
 */
export interface Confusion {
    /**
     * The least probability called a hit.
     */
    threshold: number;
    /**
     * Hits called hits.
     */
    tp: number;
    /**
     * Non-hits called hits.
     */
    fp: number;
    /**
     * Hits missed.
     */
    fn: number;
    /**
     * Non-hits left alone.
     */
    tn: number;
    /**
     * The share called rightly.
     */
    accuracy: number;
    /**
     * The share of hits among those called.
     */
    precision: number;
    /**
     * The share of hits that were called.
     */
    recall: number;
    /**
     * The harmonic mean of precision and recall.
     */
    f1: number;
}

/**
 * What one study does.
 */
export interface StudyOutline {
    /**
     * The study.
     */
    study: Study;
    /**
     * Whether the table must have a sequence.
     */
    needsSequence: boolean;
    /**
     * Its candidates.
     */
    learners: LearnerChoice[];
    /**
     * Its number of folds, if it has one of its own.
     */
    folds: number | null;
    /**
     * The share of rows that it sets aside for the test, if any.
     */
    holdout: number | null;
}

/**
 * What one success is worth.
 */
export type Worth = number | string;

/**
 * What some learners can show of a fit.
 */
export interface Details {
    /**
     * For a neural network, each epoch.
     */
    epochs: Epoch[];
    /**
     * For snapshots, the mean maximal information coefficient between their outputs; lower is more diverse.
     */
    mic: number | null;
    /**
     * For improved kNN, a typical customer's distances.
     */
    distanceCurve: DistanceCurve | null;
}

/**
 * What the business wants of the hits.
 */
export type Goal = "keep" | "win";

/**
 * What the cells of a log's column are.
 */
export type LogColumnKind = "number" | "flag" | "date" | "category";

/**
 * What the first pass finds.
 */
export type Outline = { whole: Read } | { long: Read };

/**
 * What the reported figures were tested on.
 */
export type TestMethod = "folds" | "holdout" | "time" | "table";

/**
 * What the searches of one fit found.
 */
export interface Searched {
    /**
     * Each combination of the grid, the best first.
     */
    grid: GridPoint[];
    /**
     * The columns that selection kept; null without selection.
     */
    kept: string[] | null;
    /**
     * For XGB-BFS, each column in the order tried.
     */
    path: PathStep[];
}

/**
 * What to do with the rows that a filter hides.
 */
export type FilteredRows = "keep" | "skip";

/**
 * What to draw.
 */
export interface Chart {
    /**
     * The horizontal axis.
     */
    x: Axis;
    /**
     * The vertical axis.
     */
    y: Axis;
    /**
     * The data, drawn in order.
     */
    series: Series[];
    /**
     * An x at which to draw a vertical line.
     */
    marker?: number;
}

/**
 * What to report beyond the defaults.
 */
export interface Options {
    /**
     * The rows of the depth table, as fractions of the list.
     */
    depths?: number[] | null;
    /**
     * The rows of the depth table, as head counts.
     */
    top?: OneOrMany<number> | null;
    /**
     * The threshold of the confusion figures. Default 0.5.
     */
    threshold?: number | null;
    /**
     * Whether the ten calibration bins have equal counts (the default) or a width of 0.1.
     */
    bins?: BinWidth;
    /**
     * The real share of hits, where the rows oversample them.
     */
    baseRate?: number | null;
}

/**
 * What to score beyond the probabilities.
 */
export interface ScoreOptions {
    /**
     * How many reasons to give for each row.
     */
    reasons?: number;
    /**
     * The date of the data, to which ages are counted: an ISO date.
     * Default, and `"latest"`: what the file's own dates show.
     */
    asOf?: string | null;
}

/**
 * What was left out of a list. Each is counted under the first cause that applies.
 */
export interface LeftOut {
    /**
     * The rows that are not their customer's latest.
     */
    earlierRows: number;
    /**
     * The customers whom `where` rules out.
     */
    ineligible: number;
    /**
     * Those who have already left or bought.
     */
    hits: number;
    /**
     * Those who must not be contacted.
     */
    suppressed: number;
}

/**
 * Where a column came from.
 */
export type Provenance = { from: "file" } | { from: "attributes" } | { from: "rule" } | { from: "log"; log: string; source: string | null; window: number | null } | { from: "folded"; sources: string[] };

/**
 * Where the SQL is to run.
 */
export interface SqlOptions {
    /**
     * The engine.
     */
    dialect: Dialect;
    /**
     * The name of the table or view, without quotes; or the parts of a qualified one, as in `["crm", "customers"]`.
     */
    table: OneOrMany<string>;
    /**
     * The date of the data, to which ages are counted: an ISO date, or `"today"` for the day on which the query runs.
     * Default: what the table's own dates show, as in `score`.
     */
    asOf?: string;
    /**
     * `false` if the table lacks a column that only dated the training file: its snapshot or export date.
     */
    snapshot?: boolean;
    /**
     * The name of the added column. Default `"probability"`.
     */
    column?: string;
}

/**
 * Where the data was drawn, in CSS pixels, so that a pointer can be traced back to a value.
 */
export interface PlotArea {
    left: number;
    top: number;
    right: number;
    bottom: number;
}

/**
 * Which comes first in a date such as 03/05/2024.
 */
export type DateOrder = "day-first" | "month-first" | "year-first";

/**
 * Which customers and columns a list has.
 */
export interface ListOptions {
    /**
     * How many customers to list, the control group included, counted after any are left out. Default: all.
     */
    top?: number | null;
    /**
     * The columns to include beside the ID. Default: the file's own, and none that were derived.
     */
    columns?: string[] | null;
    /**
     * The ID column, or `false` for row numbers. Default: the model's customer column.
     */
    id?: string | false;
    /**
     * The column that says which of a customer's rows is the latest. Default: the one that dates the rows.
     */
    latestBy?: string | null;
    /**
     * Who may be listed, among those whom the model's own `where` allows.
     */
    where?: Eligibility;
    /**
     * `false` sets the model's own `where` aside.
     */
    modelWhere?: boolean | null;
    /**
     * Whether to leave out the known hits. Default: where the goal is to keep, and the table has the outcome.
     */
    omitHits?: boolean | null;
    /**
     * Who must not be contacted.
     */
    suppress?: BarredFile[];
    /**
     * What a customer is worth. The list shows probability × value, and is in that order.
     */
    value?: Worth | null;
    /**
     * Each customer's chance of being marked as a control, who is not contacted.
     */
    control?: number | null;
    /**
     * With a customer's ID, it decides their group. Default 0.
     */
    seed?: number;
    /**
     * What separates the cells of a CSV file. Default: as in the scored file.
     */
    delimiter?: "," | ";" | "\t" | "|";
    /**
     * Its decimal mark. Default: as in the scored file, or what goes with another `delimiter`.
     */
    decimal?: Decimal | null;
}

/**
 * Why a column is not used.
 */
export type Exclusion = "id" | "leak" | "constant" | "text" | "ignored" | "time" | "unselected";

/**
 * k nearest neighbours.
 */
export interface Knn {
    /**
     * The number of neighbours, whose votes are equal. Default 5.
     */
    k?: number;
    /**
     * How numbers are scaled before distances are taken. Default `"standard"`.
     */
    scaling?: Scaling;
}


/**
 * A later pass.
 */
export class Batches {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Ends the file, and gives the last batches.
     */
    finish(): Table[];
    /**
     * Starts as the first pass did, with the table that it gave.
     */
    constructor(options: string, size: number, verbatim: boolean, batch_bytes: number, outline: Table);
    /**
     * Takes the next bytes, and gives the batches that they complete.
     */
    push(bytes: Uint8Array | number[]): Table[];
}

/**
 * The first pass through a file that is read in batches.
 */
export class Outliner {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Ends the file.
     */
    finish(): Outline;
    /**
     * Starts as [`Reader::new`] does.
     */
    constructor(options: string, size: number, verbatim: boolean, batch_bytes: number);
    /**
     * Takes the next bytes.
     */
    push(bytes: Uint8Array | number[]): void;
}

/**
 * A file being read.
 */
export class Reader {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Ends the file.
     */
    finish(): Read;
    /**
     * Starts a file of `size` bytes; `verbatim` if it was made from row objects.
     */
    constructor(options: string, size: number, verbatim: boolean);
    /**
     * Takes the next bytes.
     */
    push(bytes: Uint8Array | number[]): void;
}

/**
 * The ranked list as an Excel workbook.
 */
export function listXlsx(table: Table, basis: ListBasis, sheets: GivenSheet[], options: string): Uint8Array;

/**
 * A panic is thrown with its message, which tells it apart from running out of memory: that only traps.
 */
export function report_panics(): void;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_batches_free: (a: number, b: number) => void;
    readonly __wbg_outliner_free: (a: number, b: number) => void;
    readonly __wbg_reader_free: (a: number, b: number) => void;
    readonly batches_finish: (a: number) => [number, number, number];
    readonly batches_new: (a: number, b: number, c: number, d: number, e: number, f: any) => [number, number, number];
    readonly batches_push: (a: number, b: number, c: number) => [number, number, number];
    readonly listXlsx: (a: any, b: any, c: any, d: number, e: number) => [number, number, number, number];
    readonly outliner_finish: (a: number) => [number, number, number];
    readonly outliner_new: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly outliner_push: (a: number, b: number, c: number) => [number, number];
    readonly reader_finish: (a: number) => [number, number, number];
    readonly reader_new: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly reader_push: (a: number, b: number, c: number) => [number, number];
    readonly report_panics: () => void;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
