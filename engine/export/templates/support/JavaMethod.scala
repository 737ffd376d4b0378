package com.udf.support

import java.lang.reflect.{InvocationTargetException, Method, Modifier}
import java.util

import scala.collection.concurrent.TrieMap

/** Calls a plain Java method with Spark's arguments. A null for a primitive gives null. */
object JavaMethod {
  private val found = TrieMap.empty[String, (Method, Any)]

  /** The selector is `com.acme.Text#slug`, or `com.acme.Text#slug(String,int)` for an overload. */
  def call(selector: String, arguments: Any*): Any = {
    val (method, instance) = found.getOrElseUpdate(selector, find(selector))
    val typed = method.getParameterTypes.toSeq.zip(arguments)
    if (typed.exists { case (wanted, value) => wanted.isPrimitive && value == null }) null
    else {
      try method.invoke(instance, typed.map { case (wanted, value) => toJava(wanted, value) }: _*)
      catch { case call: InvocationTargetException => throw call.getCause }
    }
  }

  private def find(selector: String): (Method, Any) = {
    val Array(className, wanted) = selector.split('#')
    val owner = Class.forName(className)
    def withParameters(method: Method) =
      method.getParameterTypes.map(_.getTypeName.split('.').last).mkString(method.getName + "(", ",", ")")
    val method = owner.getDeclaredMethods
      .filter(method => !method.isSynthetic && method.getParameterCount > 0 && method.getReturnType != Void.TYPE)
      .find(method => method.getName == wanted || withParameters(method) == wanted)
      .getOrElse(throw new NoSuchMethodException(selector))
    method.setAccessible(true)
    (method, if (Modifier.isStatic(method.getModifiers)) null else owner.getConstructor().newInstance())
  }

  private def toJava(wanted: Class[_], value: Any): AnyRef = value match {
    case _ if !wanted.isArray && !wanted.getName.matches("""java\.(util\..*|lang\.Iterable)""") =>
      value.asInstanceOf[AnyRef]
    case entries: collection.Map[_, _] =>
      val map = new util.LinkedHashMap[Any, Any]
      entries.foreach { case (key, item) => map.put(nested(key), nested(item)) }
      map
    case items: collection.Seq[_] if wanted.isArray =>
      val element = wanted.getComponentType
      val array = java.lang.reflect.Array.newInstance(element, items.size)
      for ((item, at) <- items.zipWithIndex) {
        if (element.isPrimitive) util.Objects.requireNonNull(item)
        java.lang.reflect.Array.set(array, at, if (element.isArray) toJava(element, item) else nested(item))
      }
      array
    case items: collection.Seq[_] =>
      val all = if (wanted == classOf[util.Set[_]]) new util.LinkedHashSet[Any] else new util.ArrayList[Any]
      items.foreach(item => all.add(nested(item)))
      all
    case _ => value.asInstanceOf[AnyRef]
  }

  private def nested(value: Any) = toJava(classOf[util.List[_]], value)
}
