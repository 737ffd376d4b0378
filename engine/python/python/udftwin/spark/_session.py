"""What a Spark session must have in common with a bundle's spec."""

from os import PathLike
from typing import Any

from pyspark.sql import SparkSession

from udftwin._errors import CannotRunError
from udftwin._function import Function, load

type Bundle = Function | str | PathLike[str]


def loaded(bundle: Bundle) -> Function:
    return bundle if isinstance(bundle, Function) else load(bundle)


def check_settings(spark: SparkSession, function: Function) -> None:
    """Fails if the original would give other results in this session than those that were verified."""
    recorded, depends_on = function.verdict["recorded"], function.verdict["depends_on"]
    if recorded is None:
        return
    jvm: Any = spark._jvm

    def refuse(what: str, verified: object, here: object) -> CannotRunError:
        return CannotRunError(
            f"{function.name} is verified with {what} {verified}, and its results depend on that, but here it is "
            f"{here}; change that, or run `udftwin gen` with this one and pack it again"
        )

    if depends_on["timezone"]:
        zone_id = jvm.org.apache.spark.sql.catalyst.util.DateTimeUtils.getZoneId
        zones = {
            "session's": spark.conf.get("spark.sql.session.timeZone"),
            "JVM's": jvm.java.util.TimeZone.getDefault().getID(),
        }
        for whose, zone in zones.items():
            if not zone_id(zone).getRules().equals(zone_id(recorded["timezone"]).getRules()):
                raise refuse(f"the {whose} time zone", recorded["timezone"], zone)
    locale = jvm.java.util.Locale.getDefault().toLanguageTag()
    if depends_on["locale"] and locale.lower() != recorded["locale"].lower():
        raise refuse("the locale", recorded["locale"], locale)
    # A decimal that overflows is an error in ANSI mode, and null outside it.
    ansi = str(spark.conf.get("spark.sql.ansi.enabled")).lower() == "true"
    if "decimal128(" in str(function.returns) and ansi != recorded["ansi"]:
        raise refuse("spark.sql.ansi.enabled", recorded["ansi"], ansi)
