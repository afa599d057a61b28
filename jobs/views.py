from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.people import the_owner
from accounts.views import signed_in
from jobs import queue, scheduler
from jobs.models import Job, Status


def job_list(request: HttpRequest) -> HttpResponse:
    the_owner(request)
    jobs = Job.objects.filter(whole=None).select_related("by").defer("arguments", "result")
    if failed_only := "failed" in request.GET:
        jobs = jobs.filter(status=Status.FAILED)
    page = Paginator(jobs.order_by("-pk"), 50).get_page(request.GET.get("page"))
    context = {"page": page, "failed_only": failed_only, "stalled": scheduler.is_stalled()}
    return render(request, "jobs/list.html", context)


def job_page(request: HttpRequest, pk: int) -> HttpResponse:
    job = own_job(request, pk)
    if "HX-Request" not in request.headers:
        return render(request, "jobs/job.html", {"job": job})
    if job.is_finished:
        return HttpResponseClientRefresh()
    return render(request, "jobs/meter.html", {"job": job})


@require_POST
def cancel_job(request: HttpRequest, pk: int) -> HttpResponse:
    queue.cancel(job=own_job(request, pk), by=signed_in(request))
    return HttpResponseClientRefresh() if "HX-Request" in request.headers else redirect("job", pk)


def own_job(request: HttpRequest, pk: int) -> Job:
    user = signed_in(request)
    job = get_object_or_404(Job, pk=pk, whole=None)
    if not queue.may_watch(job, user):
        raise Http404
    return job
