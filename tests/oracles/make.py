"""Writes the expected values of the oracle tests, from scikit-learn, XGBoost, imbalanced-learn and NumPy."""

import json
from pathlib import Path

import numpy as np
import xgboost
from imblearn.under_sampling import EditedNearestNeighbours
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.calibration import _sigmoid_calibration
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier
from sklearn.feature_selection import RFE
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier

random = np.random.default_rng(1)


def plain(value):
    if isinstance(value, dict):
        return {key: plain(part) for key, part in value.items()}
    if isinstance(value, (list, tuple, np.ndarray)):
        return [plain(part) for part in value]
    if isinstance(value, (float, np.floating)):
        return None if np.isnan(value) else float(f"{value:.10g}")
    return value.item() if isinstance(value, np.generic) else value


def write(name, value):
    Path(__file__).with_name(f"{name}.json").write_text(json.dumps(plain(value), separators=(",", ":")) + "\n")


def metric_case(decimals):
    p = np.round(random.beta(2, 4, 200), decimals).clip(0.1**decimals, 0.9)
    y = (random.random(200) < p).astype(int)
    called = p >= 0.5
    tn, fp, fn, tp = metrics.confusion_matrix(y, called).ravel()
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(y, called, average="binary")
    figures = {
        "auc": metrics.roc_auc_score(y, p),
        "prAuc": metrics.average_precision_score(y, p),
        "logLoss": metrics.log_loss(y, p),
        "brier": metrics.brier_score_loss(y, p),
        "ks": stats.ks_2samp(p[y == 1], p[y == 0]).statistic,
    }
    confusion = {"tp": tp, "fp": fp, "fn": fn, "tn": tn, "precision": precision, "recall": recall, "f1": f1, "accuracy": np.mean(y == called)}
    # Each row counts as the hit rate of its block of ties.
    shared = np.array([y[p == score].mean() for score in np.sort(p)[::-1]])
    depths = []
    for count in (2, 20, 70, 200):
        hits = shared[:count].sum()
        depths.append({"customers": count, "hits": hits, "lift": hits / count / y.mean(), "captured": hits / y.sum()})
        if decimals > 1:
            wilson = stats.binomtest(round(hits), count).proportion_ci(method="wilson")
            depths[-1].update(low=wilson.low, high=wilson.high)
    if decimals > 1:
        figures["ece"] = np.mean([abs(p[rows].mean() - y[rows].mean()) for rows in np.split(np.argsort(p), 10)])
    return {"labels": y, "probabilities": p, "figures": figures, "confusion": confusion, "depths": depths}


write("metrics", {"distinct": metric_case(7), "tied": metric_case(1)})

margins = np.round(random.normal(0, 2, 300), 1)
labels = random.random(300) < special.expit(0.6 * margins - 0.5 + 0.04 * margins**2)
at = np.linspace(-7, 7, 58)
a, b = _sigmoid_calibration(margins, labels)
hits, others = labels.sum(), (~labels).sum()
targets = np.where(labels, (hits + 1) / (hits + 2), 1 / (others + 2))
terms = lambda m: np.c_[special.log_expit(m), -special.log_expit(-m), np.ones(len(m))]
loss = lambda w: np.sum(np.logaddexp(0, terms(margins) @ w) - targets * (terms(margins) @ w))
beta = optimize.minimize(loss, [1, 1, 0], bounds=[(0, None), (0, None), (None, None)], tol=1e-14).x
isotonic = IsotonicRegression(out_of_bounds="clip").fit(margins, labels).predict(at)
platt = special.expit(-a * at - b)
write("calibration", {"margins": margins, "labels": labels, "at": at, "platt": platt, "beta": special.expit(terms(at) @ beta), "isotonic": isotonic})

# No column has over 255 values, so that bins lose nothing.
NAMES, ROWS = list("abcdef"), 240
everyone = np.round(random.normal(size=(ROWS + 40, 6)) * [1, 10, 0.5, 3, 1, 2] + [0, 50, 0, 0, 5, 0], 3)
X, new = everyone[:ROWS], everyone[ROWS:]
group = random.integers(0, 3, len(everyone))
truth = 1.2 * X[:, 0] - 0.08 * (X[:, 1] - 50) + X[:, 2] * X[:, 3] + 0.4 * (X[:, 4] - 5) + 0.5 * group[:ROWS] - 1.5
y = (random.random(ROWS) < special.expit(truth)).astype(int)
holed = np.where(random.random(X.shape) < 0.1 + 0.15 * np.outer(y, [1, 0, 0, 0, 1, 0]), np.nan, X)
standard, ranged = StandardScaler().fit(X), MinMaxScaler().fit(X)
Z, Znew = standard.transform(X), standard.transform(new)
cases = {}


def case(name, learner, expected, table="numbers", on="new", **more):
    cases[name] = dict(learner=learner, table=table, on=on, expected=expected, **more)


chance = lambda model, train=Z, test=Znew: model.fit(train, y).predict_proba(test)[:, 1]
squashed = lambda model: special.expit(model.fit(Z, y).decision_function(Znew))
logistic = lambda c=1: LogisticRegression(C=c, tol=1e-12, max_iter=10000)
case("logistic", {"kind": "logistic"}, chance(logistic()))
case("logistic, penalised", {"kind": "logistic", "lambda": 20}, chance(logistic(0.05)))
wide = np.c_[standard.transform(everyone), np.eye(3)[group]]
case("logistic, with a category", {"kind": "logistic"}, chance(logistic(), wide[:ROWS], wide[ROWS:]), "mixed")
case("lda", {"kind": "lda"}, chance(LinearDiscriminantAnalysis(solver="lsqr")))
case("naive-bayes", {"kind": "naive-bayes"}, chance(GaussianNB()))
both = special.logit(chance(GaussianNB())) + special.logit(chance(CategoricalNB(), group[:ROWS, None], group[ROWS:, None]))
case("naive-bayes, with a category", {"kind": "naive-bayes"}, special.expit(both - special.logit(y.mean())), "mixed")
case("knn", {"kind": "knn", "k": 7}, chance(KNeighborsClassifier(7)), votes=True)
case("linear svm", {"kind": "svm", "kernel": "linear"}, squashed(LinearSVC(tol=1e-12, intercept_scaling=1000, dual=False)))
case("radial svm", {"kind": "svm"}, squashed(SVC(tol=1e-8)))
case("radial svm, tuned", {"kind": "svm", "c": 10, "gamma": 0.05}, squashed(SVC(C=10, gamma=0.05, tol=1e-8)))
# Libraries put a cut at different places in the gap between two training values, so trees are compared on those.
tree = DecisionTreeClassifier(max_depth=4, min_samples_leaf=8, random_state=0)
case("tree", {"kind": "tree", "depth": 4, "minLeaf": 8}, chance(tree, X, X), on="training", votes=True)
case("adaboost", {"kind": "adaboost", "trees": 20}, chance(AdaBoostClassifier(n_estimators=20, random_state=0), X, X), on="training")


def boosted(name, table, data, weight=1, gamma=0, penalty=1):
    start = special.expit(special.logit(y.mean()) + np.log(weight))
    settings = {"objective": "binary:logistic", "tree_method": "exact", "max_depth": 3, "eta": 0.3, "min_child_weight": 3}
    settings.update(base_score=start, scale_pos_weight=weight, gamma=gamma, reg_lambda=penalty)
    if gamma:
        # The exact method grows past a weak split and prunes afterwards.
        settings.update(tree_method="hist", max_bin=512)
    matrix = xgboost.DMatrix(data, y, feature_names=NAMES)
    model = xgboost.train(settings, matrix, 8)
    margin = model.predict(matrix, output_margin=True).astype(float)
    if weight != 1:
        margin += optimize.brentq(lambda shift: special.expit(margin + shift).mean() - y.mean(), -9, 9)
    learner = {"kind": "boosting", "trees": 8, "depth": 3, "learningRate": 0.3, "minChildWeight": 3}
    learner.update({"positiveWeight": weight, "gamma": gamma, "lambda": penalty})
    kinds = {"splits": "weight", "gain": "gain", "cover": "cover"}
    importance = {ours: model.get_score(importance_type=theirs) for ours, theirs in kinds.items()}
    case(name, learner, special.expit(margin), table, "training", importance=importance)


boosted("boosting", "numbers", X)
boosted("boosting, with blanks", "holed", holed)
boosted("boosting, weighted", "numbers", X, weight=3)
boosted("boosting, penalised", "numbers", X, gamma=2, penalty=5)


def improved_vote(query, weights):
    distances = np.linalg.norm(ranged.transform(X) - query, axis=1)
    curve = np.sort(distances)
    reach = curve[np.argmax(curve - np.linspace(curve[0], curve[-1], ROWS))]
    near = distances <= reach
    dudani = reach - distances if reach > curve[0] else np.ones(ROWS)
    return np.average(y[near], weights=(dudani if weights == "dudani" else 1 / (distances + 0.01))[near])


for weights in ("inverse", "dudani"):
    votes = [improved_vote(query, weights) for query in ranged.transform(new)]
    case(f"improved-knn, {weights}", {"kind": "improved-knn", "weights": weights}, votes, votes=True)

# imbalanced-learn gives the first step of NCL. In the second it lets a row vote for itself, so that is done here.
edited = EditedNearestNeighbours(kind_sel="mode")
edited.fit_resample(ranged.transform(X), y)
near = NearestNeighbors(n_neighbors=3).fit(ranged.transform(X)).kneighbors(return_distance=False)
guilty = near[(y == 1) & (y[near].sum(axis=1) < 2)].ravel()
cleaned = sorted(set(edited.sample_indices_) - set(guilty[y[guilty] == 0]))
kept = {count: np.array(NAMES)[RFE(logistic(), n_features_to_select=count).fit(Z, y).support_].tolist() for count in (2, 3, 4)}
write("learners", {"names": NAMES, "rows": everyone, "group": group, "holed": holed, "labels": y, "cases": cases, "ncl": cleaned, "rfe": kept})
