"""Predicts from each saved model as docs/model-format.md describes, and writes expected.json."""

import csv
import json
from datetime import date
from pathlib import Path

import numpy as np
from scipy import optimize, stats

HERE = Path(__file__).parent


def number(text, kind):
    if not text:
        return np.nan
    return (date.fromisoformat(text) - date(1970, 1, 1)).days if kind == "date" else float(text)


def position(label, labels):
    folded = [known.lower() for known in labels]
    return folded.index(label) if label in folded else None


def category(feature, label):
    names = feature["levels"] + (["(other)"] if feature["pooled"] else [])
    level = position(label, feature["levels"])
    if level is None and label and feature["pooled"]:
        level = len(names) - 1
    if level is not None:
        values = np.eye(len(names))[level]
    else:
        values = feature["shares"] if label or feature["imputed"] else [np.nan] * len(names)
    return {f"{feature['name']}={name}": value for name, value in zip(names, values)}


def encode(encoding, row):
    x = {}
    for feature in encoding["features"]:
        name, kind = feature["name"], feature["type"]
        if kind == "product":
            for column in feature["columns"]:
                x[column["name"]] = np.prod([(x[f["column"]] - f["centre"]) ** f["power"] for f in column["factors"]])
            continue
        if kind == "category":
            x.update(category(feature, row[name]))
        else:
            x[name] = number(row[name], kind) if row[name] or feature["fill"] is None else feature["fill"]
        x[f"{name} (missing)"] = float(not row[name])
    roles = {}
    for role in encoding["roles"]:
        text = row[role["name"]]
        roles[role["name"]] = position(text, role["levels"]) if role["type"] == "label" else number(text, role["type"])
    return x, roles


def noise(law, roles, step):
    """Returns the variance factor, and the share of each row seen."""
    kind = law["type"]
    value = roles.get(law.get("role"))
    point = np.array([roles[name] for name in law.get("roles", [])])
    if kind == "constant":
        return law["variance"], []
    if kind == "weights":
        return (law["meanWeight"] / value if value > 0 else 1), []
    if kind == "groups":
        return dict(zip(law["codes"], law["variances"])).get(value, law["typical"]), []
    if kind == "variance":
        return (law["typical"] if np.isnan(point).any() else np.exp((point - law["centre"]) @ law["slopes"])), []
    if kind == "ar1":
        return 1 - law["rho"] ** (2 * step), [law["rho"] ** step]
    if kind == "clusters" and value in law["codes"]:
        at, rho = law["codes"].index(value), law["rho"]
        share = law["sizes"][at] * rho / (1 + (law["sizes"][at] - 1) * rho)
        return 1 - rho * share, share * np.eye(len(law["codes"]))[at]
    if kind == "kernel" and not np.isnan(point).any():
        places = np.array(law["places"])

        def correlations(to):
            return (1 - law["nugget"]) * np.exp(-np.linalg.norm(places - to, axis=1) / law["range"])

        among = np.array([correlations(place) for place in places]) + law["nugget"] * np.eye(len(places))
        shares = np.linalg.solve(among, correlations(point))
        return 1 - shares @ correlations(point), shares
    return 1, []


def basis(part, x):
    return np.array([1] + [x[name] - centre for name, centre in zip(part["columns"], part["centre"])])


def regression(model, x, roles, step, law=None):
    b, shift, factor = basis(model, x), 0, 1
    freedom = model.get("degreesOfFreedom") or np.inf
    if law:
        factor, shares = noise(law, roles, step)
        freedom = min(freedom, law.get("degreesOfFreedom") or np.inf)
        for i, share in enumerate(shares):
            seen = law["seen"]["values"][i]
            b = b - share * basis(model, dict(zip(law["seen"]["columns"], seen)))
            shift += share * seen[-1]
    if model["type"] == "linear":
        scale = np.array(model["scale"])
    else:
        directions = np.array(model["directions"])
        scale = np.diag(model["diagonal"]) + directions.T @ model["core"] @ directions
    return stats.t(freedom, b @ model["mean"] + shift, np.sqrt(b @ scale @ b + factor * model["noiseVariance"]))


def gate(rule, x, roles):
    if rule["type"] == "softmax":
        return np.exp(np.array(rule["weights"]) @ basis(rule, x))
    if rule["type"] == "order":
        before, after = np.array(rule["lastBefore"]), np.array(rule["firstAfter"])
        return -np.diff([1, *np.clip((roles[rule["role"]] - before) / (after - before), 0, 1), 0])
    if rule["type"] == "levels":
        code = roles[rule["role"]]
        block = -1 if code is None else rule["blockOfLevel"][code]
        return rule["unseen"] if block < 0 else np.eye(len(rule["unseen"]))[block]
    return [float(all((x[c["column"]] > c["threshold"]) == c["above"] for c in leaf)) for leaf in rule["leaves"]]


def mixture(predictor, x, roles, step, law=None):
    """Returns pairs of a weight and a distribution."""
    if predictor["type"] in ("linear", "low-rank"):
        return [(1, regression(predictor, x, roles, step, law))]
    blocks = predictor["type"] == "blocks"
    weights = gate(predictor["gate"], x, roles) if blocks else predictor["weights"]
    return [
        (weight / sum(weights) * inner, distribution)
        for weight, model in zip(weights, predictor["blocks" if blocks else "models"])
        for inner, distribution in mixture(model, x, roles, step, predictor.get("noise"))
    ]


def forecast(model, row, step):
    parts = mixture(model["predictor"], *encode(model["encoding"], row), step)
    mean = sum(weight * part.median() for weight, part in parts)
    if np.isnan(mean):
        return None

    def quantile(p):
        return optimize.brentq(lambda y: sum(weight * part.cdf(y) for weight, part in parts) - p, -1e6, 1e6)

    return [round(float(value), 8) for value in (mean, quantile(0.025), quantile(0.975))]


def main():
    rows = list(csv.DictReader((HERE / "new-rows.csv").read_text().splitlines()))
    lines = []
    for file in sorted(set(HERE.glob("*.json")) - {HERE / "expected.json"}):
        model = json.loads(file.read_text())
        forecasts = [forecast(model, row, step) for step, row in enumerate(rows, start=1)]
        lines.append(f'  "{file.stem}": {json.dumps(forecasts)}')
    (HERE / "expected.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
