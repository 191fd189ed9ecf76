"""The native peers. Each line on standard input names a function and its arguments; each answer is a line of JSON.

A peer is timed from arrays in memory to a fitted model, on one thread.
"""

import functools
import importlib.metadata
import json
import sys
import time
import warnings

import lightgbm
import numpy as np
import pandas as pd
import xgboost
from sklearn.metrics import log_loss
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
        model = xgboost.train(dict(objective="binary:logistic", max_depth=5, eta=0.1, max_bin=255, nthread=1), data, 200)
        return model.inplace_predict
    parameters = dict(objective="binary", max_depth=5, num_leaves=32, learning_rate=0.1, lambda_l2=1, min_sum_hessian_in_leaf=1, min_data_in_leaf=1, num_threads=1, force_row_wise=True, verbose=-1)
    model = lightgbm.train(parameters, lightgbm.Dataset(cells, labels, categorical_feature=np.flatnonzero(is_category).tolist()), 200)
    return functools.partial(model.predict, num_threads=1)


def boosting(library, table):
    frame, labels = load(table)
    cells, is_category = as_codes(frame)
    seconds, score = timed(lambda: fit_booster(library, cells, labels, is_category))
    return dict(seconds=seconds, scoring=timed(lambda: score(cells))[0])


def boosting_loss(library, table):
    """The mean held-out log-loss over the three folds."""
    frame, labels = load(table)
    cells, is_category = as_codes(frame)
    tests = [np.arange(len(labels)) % 3 == fold for fold in range(3)]
    return np.mean([log_loss(labels[test], fit_booster(library, cells[~test], labels[~test], is_category)(cells[test])) for test in tests])


def read_csv(path):
    mark = separator(path)
    return dict(seconds=timed(lambda: pd.read_csv(path, sep=mark))[0])


def versions(names):
    return {name: importlib.metadata.version(name) for name in names}


if __name__ == "__main__":
    answers, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        name, arguments = json.loads(line)
        with threadpool_limits(arguments.pop("threads", 1)):
            print(json.dumps(globals()[name](**arguments)), file=answers, flush=True)
