"""The native peers. Each line on standard input names a function and its arguments; each answer is a line of JSON.

A peer is timed from arrays in memory to a fitted model, on one thread.
"""

import functools
import importlib
import json
import sys
import tempfile
import time
import warnings

import lightgbm
import numpy as np
import pandas as pd
import xgboost
from sklearn.compose import make_column_transformer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, pairwise_distances_chunked
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

warnings.simplefilter("ignore")


def timed(work):
    start = time.perf_counter()
    value = work()
    return time.perf_counter() - start, value


def separator(path):
    with open(path, encoding="utf-8") as file:
        return ";" if ";" in file.readline() else ","


@functools.lru_cache(maxsize=2)
def load_cached(description):
    table = json.loads(description)
    frame = pd.read_csv(table["path"], sep=separator(table["path"]), na_values=[" "], nrows=table.get("rows"), low_memory=False)
    labels = (frame.pop(table["target"]) == table["positive"]).to_numpy(int)
    frame = frame.drop(columns=table["drop"])
    for name in frame.columns[[not pd.api.types.is_numeric_dtype(kind) for kind in frame.dtypes]]:
        frame[name] = frame[name].astype("category")
    return frame, labels


def load(table):
    """The table's features, with categories as such, and its labels."""
    return load_cached(json.dumps(table))


def as_codes(frame):
    """A float32 array with categories as codes, which is the fastest input of both boosters, and which columns those are."""
    is_category = [kind == "category" for kind in frame.dtypes]
    columns = [frame[name].cat.codes.replace(-1, np.nan) if category else frame[name] for name, category in zip(frame, is_category)]
    return np.ascontiguousarray(np.column_stack(columns), dtype=np.float32), is_category


def fit_booster(library, cells, labels, is_category):
    """200 trees of depth 5 on 255 bins, binning included. Gives the function that scores an array."""
    if library == "xgboost":
        types = ["c" if category else "q" for category in is_category]
        data = xgboost.QuantileDMatrix(cells, labels, max_bin=255, feature_types=types, enable_categorical=True, nthread=1)
        model = xgboost.train({"objective": "binary:logistic", "max_depth": 5, "eta": 0.1, "max_bin": 255, "nthread": 1}, data, 200)
        return model.inplace_predict
    parameters = {"objective": "binary", "max_depth": 5, "num_leaves": 32, "learning_rate": 0.1, "lambda_l2": 1, "min_sum_hessian_in_leaf": 1, "min_data_in_leaf": 1, "num_threads": 1, "force_row_wise": True, "verbose": -1}
    model = lightgbm.train(parameters, lightgbm.Dataset(cells, labels, categorical_feature=np.flatnonzero(is_category).tolist()), 200)
    return functools.partial(model.predict, num_threads=1)


def boosting(library, table):
    frame, labels = load(table)
    cells, is_category = as_codes(frame)
    seconds, score = timed(lambda: fit_booster(library, cells, labels, is_category))
    return {"seconds": seconds, "scoring": timed(lambda: score(cells))[0]}


def boosting_loss(library, table):
    """The mean held-out log-loss over the three folds."""
    frame, labels = load(table)
    cells, is_category = as_codes(frame)
    tests = [np.arange(len(labels)) % 3 == fold for fold in range(3)]
    return np.mean([log_loss(labels[test], fit_booster(library, cells[~test], labels[~test], is_category)(cells[test])) for test in tests])


def as_matrix(frame, labels):
    """Standardised numbers and a column for each level; a category of many levels becomes its hit rates, as ours does."""
    many = [name for name in frame.select_dtypes("category") if frame[name].nunique() > 30]
    frame = frame.assign(**{name: pd.Series(labels).groupby(frame[name].cat.codes.to_numpy()).transform("mean") for name in many})
    numbers = frame.select_dtypes("number")
    numbers = ((numbers - numbers.mean()) / numbers.std()).fillna(0)
    levels = [pd.get_dummies(frame[name], drop_first=frame[name].nunique() == 2) for name in frame.select_dtypes("category")]
    return np.ascontiguousarray(pd.concat([numbers, *levels], axis=1), dtype=np.float64)


def improved_knn(cells, labels, queries):
    """scikit-learn has no such rule, so this is its distances with the rule in NumPy."""
    for distances in pairwise_distances_chunked(queries, cells, working_memory=16):
        ordered = np.sort(distances, axis=1)
        heights = ordered - (ordered[:, -1:] - ordered[:, :1]) * np.linspace(0, 1, len(cells))
        weights = np.maximum(np.take_along_axis(ordered, heights.argmax(1)[:, None], 1) - distances, 0)
        _ = weights @ labels / weights.sum(1)


def elsa_trials(cells, labels, count):
    """The networks that a search of this length fits: two folds for each set of columns, and the last."""
    network = MLPClassifier((8,), batch_size=64, max_iter=10, learning_rate_init=0.01)
    for at in range(1, count + 1):
        cross_val_predict(network, cells[:, : cells.shape[1] * at // count], labels, cv=2, method="predict_proba")
    network.fit(cells, labels)


def learner(learner, table, rows, queries):
    frame, labels = load(table)
    kind = learner["kind"]
    cells = np.nan_to_num(as_codes(frame)[0]) if kind in ("forest", "adaboost", "tree") else as_matrix(frame, labels)
    cells, asked, labels = cells[:rows], cells[rows : rows + queries], labels[:rows]
    estimators = {
        "forest": RandomForestClassifier(200, max_depth=10),
        "adaboost": AdaBoostClassifier(n_estimators=50),
        "tree": DecisionTreeClassifier(),
        "svm": LinearSVC() if learner.get("kernel") == "linear" else SVC(),
        "logistic": LogisticRegression(max_iter=1000),
        "lda": LinearDiscriminantAnalysis(),
        "naive-bayes": GaussianNB(),
        "mlp": MLPClassifier((64, 32), batch_size=128, max_iter=10, early_stopping=True),
    }
    others = {
        "knn": lambda: KNeighborsClassifier().fit(cells, labels).predict_proba(asked),
        "improved-knn": lambda: improved_knn(cells, labels, asked),
        "elsa-ann": lambda: elsa_trials(cells, labels, learner["evaluations"]),
    }
    return {"seconds": timed(others.get(kind, lambda: estimators[kind].fit(cells, labels)))[0]}


@functools.cache
def lstm_trainer(rows, steps):
    import torch

    torch.set_num_threads(1)
    branches = torch.nn.ModuleList(torch.nn.LSTM(7, 32, 2, batch_first=True) for _ in steps)
    head = torch.nn.Sequential(torch.nn.Linear(64, 128), torch.nn.ReLU(), torch.nn.Linear(128, 32), torch.nn.ReLU(), torch.nn.Linear(32, 1))
    optimiser = torch.optim.Adam([*branches.parameters(), *head.parameters()], 0.003)
    inputs, labels = [torch.randn(rows, length, 7) for length in steps], torch.rand(rows, 1).round()

    def epoch():
        for batch in torch.randperm(rows).split(512):
            optimiser.zero_grad()
            joined = torch.cat([branch(cells[batch])[0][:, -1] for branch, cells in zip(branches, inputs)], 1)
            torch.nn.functional.binary_cross_entropy_with_logits(head(joined), labels[batch]).backward()
            optimiser.step()

    return epoch


def lstm_epoch(rows, steps):
    return {"seconds": timed(lstm_trainer(rows, tuple(steps)))[0]}


def default_probabilities(library, frame, labels, test):
    """The test rows' probabilities from a library with its default settings."""
    categories = list(frame.select_dtypes("category"))
    if library == "lightgbm":
        return lightgbm.LGBMClassifier(verbose=-1).fit(frame[~test], labels[~test]).predict_proba(frame[test])[:, 1]
    frame = frame.assign(**{name: frame[name].astype(object).fillna("") for name in categories})
    if library == "autogluon":
        from autogluon.tabular import TabularPredictor

        with tempfile.TemporaryDirectory() as folder:
            predictor = TabularPredictor("outcome", eval_metric="log_loss", path=folder, verbosity=0)
            models = {name: {} for name in ("GBM", "CAT", "XGB", "RF", "XT", "LR")}
            predictor.fit(frame[~test].assign(outcome=labels[~test]), hyperparameters=models, num_bag_folds=5, time_limit=60)
            return predictor.predict_proba(frame[test])[1].to_numpy()
    if library == "catboost":
        from catboost import CatBoostClassifier

        model = CatBoostClassifier(cat_features=categories, verbose=0, allow_writing_files=False)
    else:
        numbers = make_pipeline(SimpleImputer(), StandardScaler())
        columns = make_column_transformer((OneHotEncoder(handle_unknown="ignore"), categories), remainder=numbers)
        model = make_pipeline(columns, LogisticRegression(max_iter=1000))
    return model.fit(frame[~test], labels[~test]).predict_proba(frame[test])[:, 1]


def default_fit(library, table, fold):
    frame, labels = load(table)
    test = np.arange(len(labels)) % 3 == fold
    seconds, probabilities = timed(lambda: default_probabilities(library, frame, labels, test))
    return {"seconds": seconds, "labels": labels[test].tolist(), "probabilities": probabilities.tolist()}


def read_csv(path):
    mark = separator(path)
    return {"seconds": timed(lambda: pd.read_csv(path, sep=mark))[0]}


def versions(names):
    return {name: importlib.import_module(name).__version__ for name in names}


if __name__ == "__main__":
    answers, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        name, arguments = json.loads(line)
        with threadpool_limits(arguments.pop("threads", 1)):
            print(json.dumps(globals()[name](**arguments)), file=answers, flush=True)
